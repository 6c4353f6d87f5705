"""The Play button, and the search behind its match."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import click_move, expect_status, hand, ply, wait_for_turn
from tests.browser.visitor import PHONE

pytestmark = [pytest.mark.browser, pytest.mark.screens]

PLAY = '[data-action="play"]'


@pytest.fixture
def site(servers):
    """A site of the test's own, since whoever else is online changes what Play does."""
    with servers() as running:
        yield running


def press_play(visitor):
    visitor.page.goto("/")
    expect(visitor.page.locator(PLAY)).to_be_in_viewport(ratio=1)
    visitor.page.click(PLAY)
    return visitor.page


def pages_loaded(visitor):
    paths = []
    visitor.page.on("framenavigated", lambda frame: paths.append(frame.url.removeprefix(visitor.site.url)[:3]))
    return paths


def test_one_press_deals_a_new_account_a_rated_match_whether_or_not_anyone_is_online(visit, site):
    mona, sami = visit(size=PHONE, site=site).signed_up("mona"), visit("ar", PHONE, site).signed_up("سامي")
    for visitor, way in ((mona, ["/", "/m/"]), (sami, ["/", "/pl", "/m/"])):
        loaded = pages_loaded(visitor)
        page = press_play(visitor)
        expect(hand(page)).to_have_count(4)
        expect(page.locator(".if-rated")).to_be_visible()
        assert loaded == way
        expect(page.locator("#open-looking small")).to_have_css("font-size", "12px")
        page.click("#open-looking")
        page.click("#stop-search")
        expect(page.locator("#open-looking")).to_be_hidden()


def test_two_who_press_play_apart_end_at_one_table_and_the_regular_waits(visit, site):
    mona, nour = visit("ar", PHONE, site).signed_up("منى"), visit(size=PHONE, site=site)
    page = press_play(mona)
    assert wait_for_turn(page)
    click_move(page)
    assert wait_for_turn(page)
    put_aside, moves = page.url, ply(page)
    expect(page.locator("#open-looking")).to_be_visible()

    press_play(nour)
    for visitor in (mona, nour):
        expect(visitor.page.locator('#offer [data-unrated="guest"]')).to_be_visible()
        expect(visitor.page.locator("#accept-offer")).to_be_in_viewport(ratio=1)
        assert not visitor.serious_violations()
    for visitor in (nour, mona):
        visitor.page.click("#accept-offer")
    expect_status(nour.page, "playing")
    expect(page).to_have_url(nour.page.url)

    nour.page.click("#open-menu")
    nour.page.click("#ask-to-resign")
    nour.page.click("#confirm-resign")
    page.click("#back-to-regular")
    expect(page).to_have_url(put_aside)
    assert wait_for_turn(page) and ply(page) == moves
