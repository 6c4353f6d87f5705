import pytest
from playwright.sync_api import expect

from tests.browser.playing import click_move, expect_status, wait_for_turn
from tests.browser.visitor import PHONE

pytestmark = [pytest.mark.browser, pytest.mark.screens]


def test_a_regular_greets_once_and_stays_muted_when_asked(visit):
    visitor = visit("ar", PHONE).signed_up("منى")
    page, bubbles = visitor.page, visitor.page.locator("#phrases .bubble")
    path = visitor.player.make_table(opponents="mishmish", pace=0)
    page.goto(path)
    expect(bubbles).to_contain_text("شاي الأول ولا كوتشينة؟")
    expect(bubbles).to_be_in_viewport(ratio=1)
    said, floor = bubbles.bounding_box(), page.locator(".floor").bounding_box()
    assert said["y"] + said["height"] <= floor["y"] + 1
    page.click("#open-talk")
    with page.expect_response("**/accounts/preference/"):
        page.uncheck('#talk [data-preference="phrases"]')

    page.reload()
    expect(page.locator("template.saying")).to_have_count(1)
    for _ in range(4):
        wait_for_turn(page)
        assert bubbles.count() == 0
        click_move(page)
    visitor.player.post(f"{path}resign/")
    expect_status(page, "finished")
    expect(page.locator(".last-word")).to_have_count(1)
    expect(page.locator(".last-word")).to_be_hidden()


def test_a_saying_does_not_stay_over_the_result(visit):
    visitor = visit(size=PHONE).signed_up("mona")
    page, bubbles = visitor.page, visitor.page.locator("#phrases .bubble")
    # So that the bubble cannot simply run out of time.
    page.add_init_script("const later = setTimeout; setTimeout = (run, ms) => later(run, ms === 3500 ? 1e6 : ms);")
    path = visitor.player.make_table(opponents="mishmish", pace=0)
    page.goto(path)
    expect(bubbles).to_have_count(1)
    visitor.player.post(f"{path}resign/")
    expect_status(page, "finished")
    expect(bubbles).to_have_count(0)
