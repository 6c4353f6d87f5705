"""A new account's first rated matches against the regulars."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.playing import click_move, click_to_the_end, expect_status, wait_for_turn
from tests.browser.visitor import PHONE

pytestmark = [pytest.mark.browser, pytest.mark.screens]


def test_a_new_account_puts_a_rated_match_aside_gives_it_up_and_plays_another(visit):
    visitor = visit("ar", PHONE).signed_up("منى")
    page = visitor.page
    page.goto("/")
    page.click("#next-to-beat")
    assert not visitor.serious_violations()
    page.click("#zizi button")
    expect_status(page, "playing")
    wait_for_turn(page)
    expect(page.locator("#hint")).to_have_count(0)
    click_move(page)

    page.goto("/play/new/?target=0&rated=on")
    with page.expect_response("**/play/new/?*"):
        page.check("#opponents-zizi")
    page.click("#make-table")
    page.click("#give-up")
    expect_status(page, "playing")
    # The question came with status 409, which the browser logs.
    assert "409" in visitor.errors.pop()
    expect(page.locator(".at-top [data-score]")).to_have_attribute("data-score", "0-1")
    click_to_the_end(page)

    expect(page.locator(".standings .own .rating-change")).to_have_text(re.compile(r"14\d\d\?"))
    page.click("#next-to-beat")
    expect_status(page, "playing")
    page.goto(f"/u/{visitor.name}/")
    expect(page.locator('[data-pool="house"]')).to_be_visible()
