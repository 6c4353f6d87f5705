import pytest
from playwright.sync_api import expect

from tests.browser.playing import click_to_the_end, expect_status
from tests.browser.test_coffee_house import check_screen
from tests.browser.visitor import PHONE

pytestmark = [pytest.mark.browser, pytest.mark.screens]


def test_a_day_from_the_home_page_to_the_chat(visit):
    mona = visit("ar", PHONE, permissions=["clipboard-read", "clipboard-write"]).signed_up("منى")
    page = mona.page
    page.goto("/")
    page.click("#todays-deal")
    check_screen(mona)
    page.click("#play-daily")
    expect(page.locator("#room")).to_have_attribute("data-connected", "")
    click_to_the_end(page)
    page.click("#review")
    expect(page.locator("#shuffle")).to_have_attribute("data-outcome", "unseeded")
    page.go_back()
    page.click("#to-event")
    expect(page.locator("#bots [data-level]")).to_have_count(4)
    check_screen(mona)
    page.click("#next-board")
    expect_status(page, "playing")

    for _ in range(2):
        with mona.player.connect(mona.player.post("/daily/").headers["Location"]) as table:
            while table.play().status == "playing":
                pass
    page.goto("/daily/")
    expect(page.locator("[data-streak]")).to_be_visible()
    page.click("#share-day")
    expect(page.locator("#notice .toast")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").splitlines()[-1] == page.url
    check_screen(mona)
