"""How the table answers a player's hands."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.playing import expect_ply, expect_status, hand, ply, wait_for_turn
from tests.browser.rigged import BASRA_WITH_THE_NINE, open_table, rigged_match
from tests.browser.visitor import DESKTOP, PHONE
from tests.clients import Player, unique
from tests.server import Server

pytestmark = [pytest.mark.browser, pytest.mark.screens]


@pytest.fixture
def duel(visit, server):
    """Mona's page, and a socket each for her and Sami. She is to play, and can make a basra."""

    def start(language="en", site=server, **fields):
        mona = visit(language, PHONE, site).signed_up("mona")
        path, sockets = rigged_match(mona.player, Player(site, unique("سامي")), secret=BASRA_WITH_THE_NINE, **fields)
        return open_table(mona, path), *sockets

    return start


def cards(page, selector):
    return page.locator(selector).evaluate_all("(all) => all.map((card) => card.dataset.card)")


def test_choosing_a_card_shows_what_it_takes_and_a_second_tap_plays_it(duel):
    page, _, sami = duel()
    expect(page).to_have_title(re.compile("Your turn"))
    page.tap("#card-10H")
    assert cards(page, ".would-take") == ["3S", "7C"]
    assert ply(page) == 0
    page.tap("#card-10H")
    assert sami.until(lambda table: table.ply == 1).cards("floor") == ["2C", "6D"]
    expect(page).not_to_have_title(re.compile("Your turn"))
    expect(page.locator("#announcer")).to_contain_text("played the 10 of hearts and took 3 of spades, 7 of clubs")


def test_a_basra_sticks_out_of_the_pile_and_a_jack_on_the_empty_floor_is_burnt(duel):
    page, _, sami = duel("ar")
    page.tap("#card-9H")
    page.tap(".options.open [data-move]")
    expect(page.locator(".at-bottom .basras .face")).to_have_attribute("aria-label", "9 الكبة")
    sami.send(move="JD", ply=1)
    expect(page.locator('.floor [data-card="JD"]')).to_contain_text("محروقة")


def test_one_tap_play_and_the_other_preferences_are_kept(duel):
    page, *_ = duel()
    page.click("#open-menu")
    for name in ("confirm_moves", "four_colour"):
        with page.expect_response("**/preference/"):
            page.click(f"[data-preference={name}]")
    page.keyboard.press("Escape")
    with page.expect_response("**/preference/"):
        page.uncheck("[data-preference=sound]")
    page.reload()
    expect(page.locator("[data-preference=sound]")).not_to_be_checked()
    colours = page.locator(".floor .face").evaluate_all("(all) => all.map((face) => getComputedStyle(face).color)")
    assert len(set(colours)) == 3
    page.tap("#card-2S")
    expect_ply(page, 1)


def test_an_update_keeps_the_selection_the_focus_and_an_open_panel(duel):
    page, mona, sami = duel()
    mona.play()
    expect_ply(page, 1)
    page.click("#card-10H")
    sami.play()
    expect_ply(page, 2)
    expect(page.locator("#card-10H")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#card-10H")).to_be_focused()
    expect(page.locator(".options.open [data-move]")).to_be_visible()

    page.click("#seat-1")
    expect(page.locator("#last-moves .played")).to_have_count(2)
    mona.play()
    expect_ply(page, 3)
    expect(page.locator("#last-moves")).to_be_visible()


def test_a_rounds_score_comes_up_with_its_last_move_and_can_be_brought_back(duel):
    page, mona, sami = duel(target=101)
    for _ in range(24):
        mona.play()
        sami.play()
    expect(page.locator("#round-panel")).to_contain_text("Round 1")
    expect(page.locator(".in-play .last-move")).to_have_attribute("data-by", "1")
    page.click("#play-on")
    expect(page.locator("#round-panel")).to_be_hidden()
    page.click("#open-scores")
    expect(page.locator("#scores .score-sheet")).to_have_count(2)


def test_a_whole_match_by_keyboard(visit):
    mona = visit().signed_up("mona")
    path, _ = rigged_match(mona.player, opponents="easy")
    page = open_table(mona, path)
    page.keyboard.press("ArrowRight")
    while wait_for_turn(page):
        before = ply(page)
        expect(hand(page).first).to_be_focused()
        page.keyboard.press("Enter")
        expect(page.locator(".options.open [data-move]").first).to_be_focused()
        page.keyboard.press("Enter")
        page.locator(f'#table:not([data-ply="{before}"])').wait_for()
    expect(page.locator("#outcome")).to_be_focused()


def test_phrases_show_at_the_seat_unless_muted(duel):
    page, _, sami = duel()
    sami.send(say="luck")
    expect(page.locator(".bubble")).to_contain_text("Good luck")
    page.click("#open-talk")
    page.uncheck("[data-preference=phrases]")
    page.click("[data-say=thanks]")
    sami.expect(lambda frame: "Thanks" in frame.html)
    sami.send(say="tea")
    sami.expect(lambda frame: "tea" in frame.html)
    page.tap("#card-2S")
    page.tap("#card-2S")
    expect_ply(page, 1)
    assert "tea" not in page.inner_text("#phrases")


def test_resigning_asks_first(duel):
    page, _, sami = duel()
    page.click("#open-menu")
    page.click("#ask-to-resign")
    page.click("#confirm-resign")
    expect_status(page, "finished")
    assert sami.until(lambda table: table.status == "finished").data["data-result"] == "win"


def test_a_dialog_keeps_the_focus_and_gives_it_back(duel):
    page, *_ = duel()
    page.press("#open-menu", "Enter")
    page.keyboard.press("Shift+Tab")
    expect(page.locator("#menu summary")).to_be_focused()
    page.keyboard.press("Tab")
    expect(page.locator("#menu header button")).to_be_focused()
    page.press("#ask-to-resign", "Enter")
    page.keyboard.press("Escape")
    expect(page.locator(".dialog:visible")).to_have_count(0)
    expect(page.locator("#open-menu")).to_be_focused()


def test_each_tip_comes_once_until_they_are_stopped(duel):
    page, mona, sami = duel()
    expect(page.locator("#tips p:visible")).to_contain_text("Tap a card")
    mona.send(move="9H", ply=0)
    sami.until(lambda table: table.ply == 1)
    sami.send(move="JD", ply=1)
    expect(page.locator("#tips p:visible")).to_contain_text("A basra")
    page.reload()
    expect(page.locator("#tips p:visible")).to_contain_text("is burnt")
    page.tap("#stop-tips")
    expect(page.locator("#tips")).to_be_hidden()
    page.reload()
    page.locator("#room[data-connected]").wait_for()
    expect(page.locator("#tips")).to_be_hidden()


def test_this_deals_moves_are_listed_until_the_next_deal(duel):
    page, mona, sami = duel()
    mona.send(move="10H", ply=0)
    sami.play()
    expect_ply(page, 2)
    page.tap(".last-move")
    expect(page.locator("#deal li")).to_have_count(2)
    first = page.locator("#deal li").first.locator(".face")
    assert first.evaluate_all("(all) => all.map((face) => face.getAttribute('aria-label'))") == ["10♥", "3♠", "7♣"]

    page.set_viewport_size({"width": DESKTOP[0], "height": DESKTOP[1]})
    page.reload()
    expect(page.locator(".deal-moves li:visible")).to_have_count(2)
    mona.until(lambda table: table.ply == 2)
    for socket in (mona, sami) * 3 + (mona,):
        socket.play()
    expect_ply(page, 9)
    expect(page.locator(".deal-moves li")).to_have_count(1)


def test_a_hint_picks_a_card_against_a_bot(visit):
    visitor = visit().signed_up("mona")
    page = visitor.page
    page.goto(visitor.player.make_table(opponents="mishmish", pace=0))
    page.click("#hint")
    page.click(".hinted")
    expect_ply(page, 2)


_WATCH_PLIES = """() => {
    window.seen = [];
    window.flights = 0;
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...given) { flights++; return animate.apply(this, given); };
    new MutationObserver(() => {
        const now = document.getElementById("table").dataset.ply;
        const note = document.querySelector(".basra-moment") ? "basra" : now;
        if (!seen.includes(note)) seen.push(note);
    }).observe(document.getElementById("room"), { childList: true, subtree: true });
}"""


def test_at_the_real_tempo_quick_moves_are_shown_in_turn_and_the_clock_plays_for_an_idle_player(duel, tmp_path):
    with Server(tmp_path, BASRA_TEMPO="1") as site:
        page, mona, sami = duel(site=site, pace=8)
        page.evaluate(_WATCH_PLIES)
        page.emulate_media(reduced_motion="no-preference")
        mona.send(move="9H", ply=0)
        for socket in (sami, mona, sami):
            socket.play()
        expect_ply(page, 4)
        assert [note for note in page.evaluate("seen") if note != "0"][:5] == ["basra", "1", "2", "3", "4"]
        assert page.evaluate("flights") > 4
        expect(page.locator("#table")).to_have_class(re.compile("urgent"))
        expect(page.locator(".last-move")).to_contain_text("Auto-played: time ran out")

        page.emulate_media(reduced_motion="reduce")
        page.evaluate("flights = 0")
        sami.until(lambda table: table.ply == 5)
        sami.play()
        expect_ply(page, 6)
        assert page.evaluate("flights") == 0
        page.close()
