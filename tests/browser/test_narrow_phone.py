"""Arabic on a phone that is 320 pixels wide."""

import pytest
from playwright.sync_api import expect

pytestmark = [pytest.mark.browser, pytest.mark.screens]

NARROW = (320, 640)


def test_a_guests_header_keeps_to_one_line(visit):
    page = visit("ar", NARROW).page
    page.goto("/")
    with page.expect_navigation():
        page.click("#play-a-friend")
    page.goto("/learn/")
    page.evaluate("() => document.fonts.ready")
    brand, tools = (page.locator(part).bounding_box() for part in (".brand", ".masthead-tools"))
    assert tools["y"] + tools["height"] < brand["y"] + 1.5 * brand["height"]


def test_a_daily_boards_deadline_is_an_hour_in_the_players_zone(visit):
    page = visit("ar", NARROW, timezone_id="Asia/Kolkata").signed_up("منى").page
    page.goto("/daily/")
    page.click("#play-daily")
    expect(page.locator("#finish-by")).to_have_text("حتى 05:30")


def test_a_regulars_mark_stays_under_whatever_covers_the_portrait(visit):
    page = visit("ar", NARROW).page
    page.goto("/regulars/")
    assert page.locator(".is-regular > .robot").first.evaluate("""(mark) => {
        mark.scrollIntoView({ block: "center" });
        const cover = document.body.appendChild(document.createElement("div"));
        Object.assign(cover.style, { position: "fixed", inset: 0 });
        const box = mark.getBoundingClientRect();
        return document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2) === cover;
    }""")
