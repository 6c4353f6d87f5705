"""The whole journey: sign up, play a rated match, review it, find yourself on the leaderboard."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.playing import click_to_the_end, expect_status
from tests.browser.visitor import PHONE

pytestmark = pytest.mark.browser


def test_two_people_sign_up_play_a_rated_match_review_it_and_find_themselves(visit):
    mona, abdullah = visit("en"), visit("ar", PHONE)
    mona.page.goto("/")
    mona.page.click("#start-playing")
    mona.fill_sign_up("mona")
    mona.page.click("#more-ways summary")
    mona.page.click("#new-table")
    mona.page.click("#more-options summary")
    mona.page.check("#target-0")
    expect(mona.page.locator("#rated")).to_be_checked()
    mona.page.click("#make-table")
    link = mona.page.input_value("#invitation-link")

    abdullah.page.goto(link)
    expect(abdullah.page.locator("html")).to_have_attribute("dir", "rtl")
    abdullah.page.click("#sign-up-to-join")
    abdullah.fill_sign_up("عبد الله")
    expect(abdullah.page).to_have_url(link)

    for visitor in (mona, abdullah):
        expect_status(visitor.page, "playing")
    click_to_the_end(mona.page, abdullah.page)

    record = mona.page.request.get(link + "record.json").json()
    assert record["players"] == [mona.name, abdullah.name]
    for seat, visitor in enumerate((mona, abdullah)):
        page = visitor.page
        kept = json.loads(page.evaluate("Object.values(localStorage).find((item) => item.includes('seed'))"))
        assert kept == {"commitment": record["shuffle"]["commitment"], "seed": record["shuffle"]["seeds"][seat]}
        rating, change = {"win": ("1510", "+10"), "loss": ("1490", "−10"), "draw": ("1500", "±0")}[
            page.get_attribute("#table", "data-result")
        ]
        expect(page.locator(".standings .own .rating-change")).to_have_text(f"{rating}? {change}")

        page.click("#review")
        expect(page.locator('[data-zone="hand"] [data-card]')).to_have_count(8)
        expect(page.locator("#shuffle")).to_have_attribute("data-outcome", "passed")
        page.click("#review-next")
        expect(page.locator('[data-zone="hand"] [data-card]')).to_have_count(7)
        page.click("#review-last")
        expect(page).to_have_url(re.compile(r"ply=48$"))

        page.click('.sections a[href="/leaderboard/"]')
        expect(page.locator("tr.mine").first).to_contain_text(visitor.name)
        expect(page.locator("tr.mine").first).to_contain_text(rating)
