"""The page outlives its socket."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import click_move, expect_ply, hand
from tests.browser.rigged import open_table, rigged_match
from tests.clients import PASSWORD, Player, unique

pytestmark = [pytest.mark.browser, pytest.mark.screens]

# Keeps each socket that the page opens, and lets a test hold back what the page sends.
_SPY = """
window.sockets = [];
window.WebSocket = class extends WebSocket {
    constructor(...given) { super(...given); sockets.push(this); }
    send(text) { if (!window.holding) super.send(text); }
};
"""


@pytest.fixture
def match(visit, server):
    """Mona's browser, the table's path, and the socket of Sami, who plays first."""
    mona = visit().signed_up("mona")
    mona.page.add_init_script(_SPY)
    path, (sami, own) = rigged_match(Player(server, unique("sami")), mona.player)
    own.close()
    return mona, path, sami


def test_going_offline_shows_a_banner_and_coming_back_the_current_table_and_clock(match):
    mona, path, sami = match
    page = open_table(mona, path)
    mona.context.set_offline(True)
    expect(page.locator("#offline")).to_be_visible()
    sami.play()
    expect_ply(page, 0)
    mona.context.set_offline(False)
    expect_ply(page, 1)
    expect(page.locator("#offline")).to_be_hidden()
    assert 0 < int(page.inner_text(".seconds")) <= 30
    assert page.evaluate("sockets.length") == 2


def test_a_move_between_the_pages_load_and_its_socket_is_not_missed(match):
    mona, path, sami = match

    def move_once_the_page_is_drawn(route):
        sami.play()
        route.continue_()

    mona.page.route("**/bundles/site.js", move_once_the_page_is_drawn)
    assert 'data-ply="0"' in mona.page.goto(path).text()
    expect_ply(mona.page, 1)


def test_after_a_clean_close_the_page_reconnects(match):
    mona, path, sami = match
    page = open_table(mona, path)
    page.evaluate("sockets[0].close(1000)")
    sami.play()
    expect_ply(page, 1)


def test_a_socket_that_falls_silent_is_replaced(match):
    mona, path, _ = match
    mona.page.clock.install()
    page = open_table(mona, path)
    page.clock.run_for(26_000)
    expect(page.locator("#room[data-connected]")).to_be_attached()
    assert page.evaluate("sockets.length") >= 2


def test_a_tap_is_acknowledged_before_the_server_answers_and_undone_if_it_never_arrived(match):
    mona, path, sami = match
    sami.play()
    page = open_table(mona, path)
    page.evaluate("window.holding = true")
    hand(page).first.click()
    page.locator(".options.open [data-move]").first.click()
    expect(page.locator(".hand .sent")).to_have_count(1)
    page.evaluate("sockets[0].close(1000)")
    expect(page.locator("#table")).to_have_attribute("data-your-turn", "true")
    expect(page.locator(".hand .sent")).to_have_count(0)
    expect(page.locator("#notice")).to_contain_text("Your move got no answer")


def test_signing_out_in_another_tab_takes_the_hand_off_the_page(match):
    mona, path, _ = match
    page = open_table(mona, path)
    expect(hand(page)).to_have_count(4)
    mona.player.post("/accounts/logout/")
    expect(hand(page)).to_have_count(0)


def test_with_an_expired_session_a_button_leads_to_a_whole_page_and_back(visit):
    mona = visit().signed_up("mona")
    mona.page.goto("/play/new/")
    mona.context.clear_cookies(name="sessionid")
    mona.page.click("#players-3")
    expect(mona.page.locator(".masthead")).to_contain_text("Sign in")
    mona.page.fill("[name=login]", mona.name)
    mona.page.fill("[name=password]", PASSWORD)
    mona.page.press("[name=password]", "Enter")
    expect(mona.page).to_have_url(mona.site.url + "/play/new/")


def test_a_browser_that_believes_it_is_offline_still_plays_on_a_server_it_can_reach(match):
    mona, path, sami = match
    mona.page.add_init_script("Object.defineProperty(navigator, 'onLine', { value: false })")
    page = open_table(mona, path)
    sami.play()
    expect_ply(page, 1)
    click_move(page)


def test_a_move_that_falls_into_a_dead_socket_is_sent_again_over_a_new_one(match):
    mona, path, sami = match
    sami.play()
    page = open_table(mona, path)
    # A frame of notices that arrives meanwhile must not pass for the answer.
    page.evaluate("""sockets[0].send = () => setTimeout(() => {
        sockets[0].dispatchEvent(new MessageEvent("message", { data: '<div data-inbox="0" data-here=""></div>' }));
    }); null""")
    click_move(page)
    assert page.evaluate("sockets.length") == 2
