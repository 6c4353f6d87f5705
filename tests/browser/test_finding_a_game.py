"""The lobby, seating, quick match and the rematch."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import expect_status, hand
from tests.browser.rigged import rigged_match
from tests.browser.visitor import PHONE
from tests.clients import Player, play_out, unique
from tests.server import wait_until

pytestmark = [pytest.mark.browser, pytest.mark.screens]


def test_a_player_finds_a_table_in_the_live_lobby_and_the_host_arranges_the_seats(visit):
    host, guest = visit("ar", PHONE).signed_up("هالة"), visit().signed_up("omar")
    guest.page.goto("/")
    path = host.player.make_table(teams="on")
    host.page.goto(path)
    guest.page.click(f'#open-tables [href="{path}"]')
    guest.page.click("#sit-1")
    host.page.click("#swap-1")
    expect(guest.page.locator('.place[data-seat="2"]')).to_contain_text(guest.name)
    host.page.click("#bot-1")
    host.page.click("#free-1")
    expect(guest.page.locator(".place.free")).to_have_count(2)
    host.page.select_option("#bot-level", "salma")
    host.page.click("#fill-with-bots")
    expect_status(guest.page, "playing")
    expect(guest.page.locator(".at-top")).to_contain_text(host.name)
    expect(guest.page.locator(".at-left")).to_contain_text("(bot)")


def test_sharing_copies_the_link_or_with_no_clipboard_selects_it(visit):
    host = visit(permissions=["clipboard-read", "clipboard-write"]).signed_up("hala")
    page = host.page
    page.goto(host.player.make_table(private="on"))
    expect(page.locator("#local-link")).to_be_visible()
    page.click("#share")
    expect(page.locator("#notice")).to_contain_text("copied")
    assert page.evaluate("navigator.clipboard.readText()") == page.url
    page.evaluate("Object.defineProperty(navigator, 'clipboard', { value: undefined })")
    page.click("#share")
    expect(page.locator("#invitation-link")).to_be_focused()
    assert page.evaluate("getSelection().toString()") == page.url


def test_quick_match_brings_two_seekers_to_one_table(visit):
    seekers = [visit().signed_up("mona"), visit("ar", PHONE).signed_up("سامي")]
    for seeker in seekers:
        seeker.page.goto("/")
        seeker.page.click("#more-ways summary")
        seeker.page.click("#quick-match")
    for seeker in seekers:
        expect_status(seeker.page, "playing")
    assert seekers[0].page.url == seekers[1].page.url


def test_the_search_goes_on_when_the_opponent_leaves_before_the_deal(visit, server):
    mona, sami = visit("ar", PHONE).signed_up("منى"), Player(server, unique("sami"))
    mona.page.goto("/play/quick/?preset=yemeni")
    path = wait_until(lambda: sami.post("/play/quick/", preset="yemeni").headers.get("Location"))
    expect_status(mona.page, "waiting")
    sami.post(path + "leave/")
    expect(mona.page.locator("#seeking-again")).to_be_visible()
    hala = visit().signed_up("hala")
    hala.page.goto("/play/quick/?preset=yemeni")
    for seeker in (mona, hala):
        expect_status(seeker.page, "playing")


def test_a_table_that_waited_for_another_match_is_dealt_by_itself(visit):
    mona, sami = visit().signed_up("mona"), visit("ar", PHONE).signed_up("سامي")
    other = mona.player.post("/play/new/", opponents="easy", pace=120).headers["Location"]
    mona.page.goto(other)
    expect_status(mona.page, "playing")
    path = sami.player.post("/play/new/", private="on").headers["Location"]
    mona.player.post(path + "join/")
    for one in (mona, sami):
        one.page.goto(path)
        expect(one.page.locator("#held-up")).to_be_visible()
    mona.player.post(other + "resign/")
    for one in (mona, sami):
        expect_status(one.page, "playing")


def test_quick_match_offers_a_regular_when_nobody_comes(visit):
    page = visit().signed_up("mona").page
    page.goto("/play/quick/")
    page.select_option("#seek-preset", "yemeni")
    expect(page.locator("#play-bot")).to_be_hidden()
    page.click("#play-bot")
    expect_status(page, "playing")
    expect(page.locator(".bar h1")).to_contain_text("Yemeni")


def test_a_rematch_in_one_tap_each(visit):
    mona, sami = visit().signed_up("mona"), visit("ar", PHONE).signed_up("سامي")
    path, sockets = rigged_match(mona.player, sami.player)
    play_out(sockets)
    for visitor in (mona, sami):
        visitor.page.goto(path)
    mona.page.click("#rematch")
    expect(mona.page.locator('.place[data-seat="0"]')).to_contain_text("Not accepted yet")
    expect(mona.page.get_by_text("Wins so far: 1")).to_be_visible()
    expect(sami.page.locator("#rematch-offer")).to_contain_text(mona.name)
    sami.page.click("#rematch")
    expect(sami.page.locator("#table")).to_have_attribute("data-your-turn", "true")


def test_a_visitor_watches_a_listed_table_and_sees_no_hand(visit, server):
    path, (first, _) = rigged_match(Player(server, unique("mona")), Player(server, unique("sami")))
    page = visit().page
    page.goto("/")
    page.click(f'#live-tables [href="{path}"]')
    first.play()
    expect(page.locator(".last-move")).to_be_visible()
    expect(hand(page)).to_have_count(0)


def test_whoever_loses_the_race_for_a_seat_is_told_so(visit, server):
    guest, rival = visit().signed_up("omar"), Player(server, unique("hala"))
    path = Player(server, unique("mona")).make_table(players=3)
    page, held = guest.page, []
    # Before the page loads, since a page that is already open may learn of the route too late.
    page.route("**/join/", lambda route: held.append(route))
    page.goto(path)
    page.click("#sit-1")
    rival.post(path + "join/", seat=1)
    expect(page.locator('.place[data-seat="1"]')).to_contain_text(rival.name)
    held[0].continue_()
    expect(page.locator("#notice")).to_contain_text("That seat is taken.")
