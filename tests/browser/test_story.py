"""The review's first screen, its moments, and stepping with no line."""

import pytest
from playwright.sync_api import expect

from tests.browser.review_screens import layout_faults
from tests.browser.test_review import is_at, sign_in
from tests.browser.visitor import PHONE
from tests.clients import unique

pytestmark = [pytest.mark.browser, pytest.mark.screens]
expect.set_options(timeout=30_000)

ALL_FETCHED = """async () => {
  const { stepAt } = document.querySelector("script[data-run]").load("js/review/steps.js");
  const plies = [...Array(Number(document.getElementById("review-slider").max) + 1).keys()];
  for (let tries = 0; !plies.every(stepAt); tries++) {
    if (tries > 600) throw new Error("some steps were never fetched");
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}"""


@pytest.fixture(scope="module")
def played(server):
    name = unique("layla")
    return name, server.run(f"""
match = finished(person({name!r}), person({unique("omar")!r}), target=101, secret=3)
print(f"/m/{{match.code}}/review/")
""")


def opened(visitor, played, query=""):
    """Analysed, and with every step fetched."""
    page = visitor.page
    sign_in(page, *played)
    expect(page.locator("[data-analysed]")).to_be_attached()
    page.goto(played[1] + query)
    page.keyboard.press("Shift")
    page.evaluate(ALL_FETCHED)
    page.wait_for_selector("[data-action=star]")
    page.wait_for_selector("#match-level", state="attached")
    return page


def stops(page, name):
    return list(map(int, page.get_attribute(".strip", f"data-{name}").split()))


@pytest.mark.parametrize("language", ["en", "ar"])
def test_a_phones_first_screen_has_the_story_and_a_tap_brings_the_table(visit, played, language):
    visitor = visit(language, PHONE)
    page = opened(visitor, played)
    tabs = page.locator(".sections").bounding_box()["y"]
    for part in ("#headline", ".finishers", ".strip", "#costliest li >> nth=2"):
        box = page.locator(part).bounding_box()
        assert 0 < box["y"] < box["y"] + box["height"] <= tabs, part
    assert visitor.serious_violations() == []
    page.click("[data-moment=basra]")
    is_at(page, stops(page, "hauls")[0])
    expect(page.locator("#position")).to_be_in_viewport(ratio=0.99)
    assert not page.locator(".replay").count() and layout_faults(page) == []
    badge, name = (page.locator(f".just-played {part}").bounding_box() for part in (".basra-flash", ".who"))
    assert badge["height"] < 24 and badge["x"] >= name["x"] + name["width"]


def test_steps_moments_and_jumps_need_no_request(visit, played):
    visitor = visit()
    page, asked = opened(visitor, played), []
    page.on("request", lambda request: request.resource_type in ("xhr", "fetch") and asked.append(request.url))
    for _ in range(60):
        page.keyboard.press("ArrowRight")
    is_at(page, 60)
    page.click("#review-first")
    for button, name in (("#review-next-basra", "hauls"), ("#review-next-mistake", "mistakes")):
        page.click("#review-last")
        for ply in stops(page, name)[:2]:
            page.click(button)
            is_at(page, ply)
    expect(page.locator("#commentary :is(.inaccuracy, .mistake, .blunder)")).to_be_visible()
    page.click("[data-moment=best]")
    expect(page.locator("#commentary .verdict.best")).to_be_visible()
    assert not asked


def test_a_link_plays_its_moment_and_autoplay_goes_on_until_the_reader_steps(visit, played):
    page = opened(visit(size=PHONE, reduced_motion="no-preference"), played)
    basra = stops(page, "hauls")[0]
    page.goto(f"{played[1]}?ply={basra}")
    expect(page.locator(".replay .basra-moment")).to_be_in_viewport()
    assert page.locator("[data-ply]").count() == page.locator("[data-zone=floor]").count() == 1
    expect(page.locator(".replay, .floating")).to_have_count(0)
    page.click("#review-play")
    page.wait_for_selector(f"#position[data-ply='{basra + 2}']")
    page.click("#review-first")
    is_at(page, 0)
    expect(page.locator("#review-play")).to_have_attribute("aria-pressed", "false")
    assert not page.locator(".replay, .floating").count()


def test_a_note_is_typed_in_the_review_and_its_arrows_move_the_caret(visit, played):
    page = opened(visit(size=PHONE), played, "?ply=3")
    page.click("[data-action=star]")
    page.click(".star-note summary")
    page.fill("[name=note]", "ac")
    page.keyboard.press("ArrowLeft")
    page.keyboard.type("b")
    expect(page.locator("[name=note]")).to_have_value("abc")
    is_at(page, 3)
    assert layout_faults(page) == []
