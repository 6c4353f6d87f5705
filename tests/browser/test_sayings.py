import pytest
from playwright.sync_api import expect

from tests.browser.playing import click_move, expect_status, wait_for_turn
from tests.browser.visitor import PHONE

pytestmark = [pytest.mark.browser, pytest.mark.screens]

# So that a bubble cannot simply run out of time.
LASTING_BUBBLES = "const later = setTimeout; setTimeout = (run, ms) => later(run, ms === 3500 ? 1e6 : ms);"
SAY_FROM = """(seat) => {
    const bubble = document.querySelector("template.saying").content.firstElementChild.cloneNode(true);
    bubble.dataset.from = seat;
    document.getElementById("phrases").replaceChildren(bubble);
}"""
COVERED = """() => [".at-top", ".floor"].filter((selector) => {
    const [a, b] = [selector, "#phrases .bubble"].map((one) => document.querySelector(one).getBoundingClientRect());
    return a.left < b.right && b.left < a.right && a.top < b.bottom - 1 && b.top < a.bottom - 1;
})"""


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
    page.add_init_script(LASTING_BUBBLES)
    path = visitor.player.make_table(opponents="mishmish", pace=0)
    page.goto(path)
    expect(bubbles).to_have_count(1)
    visitor.player.post(f"{path}resign/")
    expect_status(page, "finished")
    expect(bubbles).to_have_count(0)


def test_a_side_regulars_saying_covers_neither_the_top_seat_nor_the_floor(visit):
    visitor = visit(size=PHONE).signed_up("mona")
    page, bubble = visitor.page, visitor.page.locator("#phrases .bubble")
    page.add_init_script(LASTING_BUBBLES)
    for preset in ("classic", "daq-arba"):
        teams = {"teams": "on"} if preset == "classic" else {}
        path = visitor.player.make_table(preset=preset, players=4, opponents="zizi", pace=0, **teams)
        for width, height in (PHONE, (640, 360)):
            page.set_viewport_size({"width": width, "height": height})
            page.goto(path)
            expect(bubble).to_have_count(1)
            for side in (1, 3):
                page.evaluate(SAY_FROM, side)
                expect(bubble).to_be_in_viewport(ratio=1)
                assert page.evaluate(COVERED) == [], (preset, width, side)
