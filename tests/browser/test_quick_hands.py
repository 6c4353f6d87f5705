"""A move is shown before its answer, over a line that stalls and drops; dragging; choosing while others play."""

import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.playing import expect_ply, hand, ply, resize, table
from tests.browser.rigged import BASRA_WITH_THE_NINE, JOKER_IN_HAND, JOKER_WITH_15_CHOICES, open_table, rigged_match
from tests.browser.visitor import PHONE
from tests.clients import Player, unique
from tests.server import Server
from tests.slow_line import SlowLine

pytestmark = [pytest.mark.browser, pytest.mark.screens]

# Notes each move that the page sends, and each card that it sets in motion.
_SPY = """
[window.moves, window.flights] = [[], []];
const [send, animate] = [WebSocket.prototype.send, Element.prototype.animate];
WebSocket.prototype.send = function (text) {
    if (JSON.parse(text).move) moves.push(JSON.parse(text).move);
    return send.call(this, text);
};
Element.prototype.animate = function (...given) {
    flights.push(`${this.parentElement.className} ${this.dataset.card ?? "played"}`);
    return animate.apply(this, given);
};
"""
# What Chromium and htmx log when a socket cannot open.
_OF_A_CUT_LINE = re.compile(r"WebSocket|net::ERR_|\[object Event\]")
FLOOR, HAND = ["2C", "3S", "6D", "7C"], ["10H", "2S", "3C", "9H"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """With the real pauses, so that cards are still in flight when answers come."""
    with Server(tmp_path_factory.mktemp("quick-hands"), BASRA_TEMPO="1") as running:
        yield running


@pytest.fixture
def line(server):
    with SlowLine(server.port, round_trip=0.1) as slow:
        yield slow


@pytest.fixture
def seated(line, visit, server):
    """Mona's page, behind the line, and a direct socket for each seat. She leads unless she is `second`."""
    visitors = []

    def start(players=2, second=False, secret=BASRA_WITH_THE_NINE, **fields):
        mona = visit("en", PHONE, reduced_motion="no-preference").signed_up("mona")
        visitors.append(mona)
        mona.page.add_init_script(_SPY)
        people = [Player(server, unique("sami")) for _ in range(players - 1)]
        people.insert(second, mona.player)
        path, sockets = rigged_match(*people, secret=secret, **{"pace": 120, **fields})
        return open_table(mona, line.url + path), *sockets

    yield start
    for visitor in visitors:
        visitor.errors[:] = [error for error in visitor.errors if not _OF_A_CUT_LINE.search(error)]


def in_sight(page, zone):
    cards = page.locator(f'[data-zone="{zone}"] [data-card]:visible')
    return sorted(cards.evaluate_all("(all) => all.map((card) => card.dataset.card)"))


def play(page, card):
    page.tap(f"#card-{card}")
    page.tap(f"#card-{card}")


def expect_unconfirmed(page):
    expect(page.locator(".status")).to_contain_text("Sending your move")
    expect(page.locator(".sending")).to_be_visible()
    expect(page.locator("#announcer")).to_contain_text("Sending your move")


def expect_nothing_in_flight(page):
    expect(page.locator(".sent, .ahead, .gone, .floating, .dragged, .basra-moment, .sending")).to_have_count(0)


def run_out_of_time(server, page):
    with closing(sqlite3.connect(server.data_dir / "basra.sqlite3", timeout=30)) as database, database:
        query = "UPDATE games_match SET due_at = datetime('now'), version = version + 1 WHERE code = ?"
        database.execute(query, (page.get_attribute("#room", "data-code"),))


def middle(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, card, onto, release=True):
    page.hover(f"#card-{card}")
    page.mouse.down()
    page.mouse.move(*middle(page, ".floor"), steps=3)
    page.hover(onto, force=True)
    if release:
        page.mouse.up()


def test_a_basra_plays_with_no_answer_but_is_not_counted_and_the_answer_does_not_replay_it(seated, line):
    page, *_ = seated()
    page.tap("#card-9H")
    line.stall()
    # In the very task of the tap, so no line and no timer can hold it up.
    left = (
        "(card) => (card.click(), [getComputedStyle(card).visibility, document.querySelectorAll('.floating').length])"
    )
    assert page.locator("#card-9H").evaluate(left) == ["hidden", 1]
    expect(page.locator(".floor .gone")).to_have_count(4)
    expect_unconfirmed(page)
    assert (ply(page), page.locator(".points").all_inner_texts()) == (0, ["0", "0"])
    expect(page.locator(".basras .face, .last-move")).to_have_count(0)
    page.evaluate("flights.length = 0")
    line.restore()
    expect(page.locator(".at-bottom .basras .face")).to_have_count(1)
    expect_nothing_in_flight(page)
    assert [flight for flight in page.evaluate("flights") if not flight.startswith("hand ")] == []


@pytest.mark.parametrize(
    ("fields", "size"),
    [
        ({"players": 4, "teams": "on", "jokers": 3}, PHONE),
        ({"days": 1, "pace": 0, "jokers": 3}, PHONE),
        ({"rated": "on"}, (640, 360)),
    ],
    ids=["teams", "slow", "rated and sideways"],
)
def test_a_card_lands_where_the_answer_has_it(seated, line, fields, size):
    page, own, *_ = seated(secret=JOKER_WITH_15_CHOICES, **fields)
    resize(page, *size)
    card = next(move for move in own.table.moves if " x " not in move)
    line.stall()
    play(page, card)
    expect_unconfirmed(page)
    page.wait_for_function("() => !document.getAnimations().some((one) => one.effect.target.closest('.floor'))")
    landed = middle(page, ".floor .ahead")
    page.evaluate("flights.length = 0")
    line.restore()
    expect_ply(page, 1)
    assert middle(page, f'.floor [data-card="{card}"]') == pytest.approx(landed, abs=1)
    assert [flight for flight in page.evaluate("flights") if not flight.startswith("hand ")] == []


def test_a_flip_flies_face_down_until_the_answer(seated, line):
    page, *_ = seated(preset="daq-arba")
    line.stall()
    page.tap("#flip")
    expect(page.locator(".floor .ahead .back")).to_be_visible()
    line.restore()
    expect(page.locator(".floor [data-card]").first).to_be_visible()
    expect_nothing_in_flight(page)


def test_a_refused_move_puts_the_cards_and_the_focus_back_and_says_why(seated):
    page, *_ = seated()
    page.press("#card-9H", "Enter")
    page.locator("#play-9H-0").evaluate("(button) => (button.dataset.move = '9H x 3S')")
    page.keyboard.press("Enter")
    expect(page.locator("#notice")).not_to_be_empty()
    expect_nothing_in_flight(page)
    assert (ply(page), in_sight(page, "floor"), in_sight(page, "hand")) == (0, FLOOR, HAND)
    expect(page.locator("#card-9H")).to_be_focused()
    play(page, "10H")
    expect_ply(page, 1)


def test_a_refused_phrase_that_crosses_a_move_is_told_and_brings_no_card_back(visit, tmp_path):
    with Server(tmp_path, BASRA_TEMPO="1", BASRA_RATE_LIMITS="on") as site, SlowLine(site.port) as line:
        mona = visit("en", PHONE, site, reduced_motion="no-preference").signed_up("mona")
        mona.page.add_init_script(_SPY)
        path, (_, sami) = rigged_match(mona.player, Player(site, unique("sami")), secret=BASRA_WITH_THE_NINE, pace=120)
        page = open_table(mona, line.url + path)
        line.stall(up=False)
        page.locator('[data-say="luck"]').evaluate("(say) => { for (let n = 0; n < 5; n++) say.click(); }")
        play(page, "10H")
        sami.until(lambda frame: frame.ply == 1)
        expect(page.locator(".floor .gone")).to_have_count(2)
        page.evaluate("flights.length = 0")
        line.restore()
        expect(page.locator("#notice")).to_contain_text("You have sent many phrases")
        expect_ply(page, 1)
        assert not [flight for flight in page.evaluate("flights") if re.search("10H|3S|7C|played", flight)]
        page.close()


@pytest.mark.parametrize("waits", [True, False], ids=["family", "rated"])
def test_with_no_line_the_clock_counts_on_only_where_it_really_does(seated, line, waits):
    page, *_ = seated(private="on", **({} if waits else {"rated": "on"}))
    line.cut()
    expect(page.locator("#offline")).to_be_visible()
    page.wait_for_function("(was) => document.querySelector('.seconds').textContent !== was", arg="120")
    expect(page.locator(".seconds")).to_have_text("" if waits else re.compile(r"\d+"))
    line.restore()
    expect(page.locator(".seconds")).to_have_text(re.compile(r"\d+"))


def test_a_move_made_first_on_another_device_replaces_the_one_in_flight(seated, line):
    page, own, _ = seated()
    line.stall()
    play(page, "10H")
    own.send(move="2S", ply=0)
    own.until(lambda frame: frame.ply == 1)
    line.restore()
    expect(page.locator("#notice")).to_contain_text("The table had moved on")
    expect_ply(page, 1)
    assert (in_sight(page, "floor"), in_sight(page, "hand")) == (["3S", "6D", "7C"], ["10H", "3C", "9H"])


def test_a_double_tap_plays_one_card_once(seated):
    page, _, sami = seated()
    page.evaluate("document.documentElement.dataset.confirmMoves = 'off'")
    spot = middle(page, "#card-3C")
    page.mouse.dblclick(*spot)
    expect_ply(page, 1)
    # A second tap that is late finds another card there, and only chooses it.
    hand(page).first.tap()
    sami.play()
    expect_ply(page, 2)
    expect(page.locator(".options.open")).to_be_visible()
    assert page.evaluate("moves") == ["3C x 3S"]
    expect(page.locator("#notice")).to_be_empty()


@pytest.mark.parametrize("card", ["10H", "9H"], ids=["another move", "the clock's own move"])
def test_a_move_that_crosses_a_timeout_gives_way_to_it_and_says_why(seated, line, server, card):
    page, _, sami = seated()
    line.stall()
    play(page, card)
    run_out_of_time(server, page)
    sami.until(lambda frame: frame.ply == 1)
    line.restore()
    expect(page.locator("#notice")).to_contain_text("Your time ran out before your move arrived")
    expect(page.locator(".cloth .last-move")).to_contain_text("time ran out")
    expect_nothing_in_flight(page)
    assert (in_sight(page, "floor"), in_sight(page, "hand")) == ([], ["10H", "2S", "3C"])


def test_the_socket_says_that_a_move_came_after_its_time(seated, server):
    page, own, _ = seated()
    run_out_of_time(server, page)
    own.until(lambda frame: frame.ply == 1)
    own.send(move="2S", ply=0)
    assert "Your time ran out" in own.expect(lambda frame: frame.notice).notice


@pytest.mark.parametrize("lost", ["move", "answer"])
def test_a_line_that_drops_between_the_tap_and_the_answer_plays_the_move_once(seated, line, lost):
    page, _, sami = seated()
    line.stall(up=lost == "move")
    play(page, "10H")
    if lost == "answer":
        sami.until(lambda frame: frame.ply == 1)
    line.cut()
    expect(page.locator("#offline")).to_be_visible()
    expect_unconfirmed(page)
    expect(page.locator(".floor .gone")).to_have_count(2)
    assert ply(page) == 0
    page.evaluate("flights.length = 0")
    line.restore()
    expect_ply(page, 1)
    assert sami.until(lambda frame: frame.ply == 1).cards("floor") == in_sight(page, "floor") == ["2C", "6D"]
    # The new socket's first table may be from before the move, and must not bring the cards back.
    assert not [flight for flight in page.evaluate("flights") if re.search("10H|3S|7C|played", flight)]
    expect(page.locator("#notice")).to_be_empty()


def test_a_move_tapped_with_no_line_gives_way_to_the_bot_that_stood_in_and_says_why(visit, server, line):
    mona, sami = visit("en", PHONE).signed_up("mona"), Player(server, unique("sami"))
    path, (own, other) = rigged_match(mona.player, sami, secret=BASRA_WITH_THE_NINE, private="on", pace=120)
    page = open_table(mona, line.url + path)
    own.close()
    line.cut()
    play(page, "2S")
    other.until(lambda frame: "data-waits" in frame.data)
    sami.post(path + "stand-in/", seat=0)
    other.until(lambda frame: frame.ply == 1)
    line.restore()
    expect(page.locator("#notice")).to_contain_text("A bot played for you while you were away")
    expect(page.locator(".cloth .last-move")).to_contain_text("Played by a bot")
    assert in_sight(page, "hand") == ["10H", "2S", "3C"]
    mona.errors[:] = [error for error in mona.errors if not _OF_A_CUT_LINE.search(error)]


def test_a_drag_plays_a_card_unless_it_is_brought_back(seated):
    page, _, sami = seated()
    drag(page, "10H", "#card-10H")
    expect_nothing_in_flight(page)
    expect(page.locator(".options.open")).to_have_count(0)
    assert page.evaluate("moves") == []

    # With a finger, which the browser must not take for a scroll.
    (x, y), (_, top) = middle(page, "#card-10H"), middle(page, ".floor")
    touch = page.context.new_cdp_session(page)
    for kind, points in [("Start", [y]), ("Move", [y - 40]), ("Move", [top]), ("End", [])]:
        touch.send(
            "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": [{"x": x, "y": at} for at in points]}
        )
    assert sami.until(lambda frame: frame.ply == 1).cards("floor") == ["2C", "6D"]


def test_a_dragged_card_with_several_captures_asks_among_those_that_take_the_card_under_it(seated):
    page, *_ = seated(secret=JOKER_IN_HAND, jokers=3)
    drag(page, "X1", '.floor [data-card="AS"]')
    options = page.locator(".options.open [data-move]:visible")
    expect(page.locator(".dragged")).to_have_count(0)
    takes = options.evaluate_all("(all) => all.map((one) => one.dataset.takes)")
    assert 1 < len(takes) < 8 and all("AS" in one for one in takes)
    assert page.evaluate("moves") == []


def test_a_drag_outlives_a_new_table(seated):
    page, sami, _ = seated(second=True)
    drag(page, "JD", ".floor", release=False)
    sami.send(move="2S", ply=0)
    expect_ply(page, 1)
    expect(page.locator("#card-JD.lifted")).to_be_visible()
    page.mouse.up()
    assert sami.until(lambda frame: frame.ply == 2).cards("floor") == []


def test_a_card_tapped_twice_while_others_play_is_played_when_the_turn_comes(seated):
    page, sami, _ = seated(second=True)
    for words in ("Tap it again to play it", "It will be played on your turn"):
        page.tap("#card-JD")
        expect(page.locator(".status")).to_contain_text(words)
        expect(page.locator("#announcer")).to_contain_text(words)
    page.tap("#card-JD")
    expect(page.locator(".queued, .hand-note")).to_have_count(0)
    play(page, "JD")
    sami.send(move="2S", ply=0)
    assert sami.until(lambda frame: frame.ply == 2).cards("floor") == []


def test_a_waiting_card_with_several_captures_opens_them_for_the_keyboard_and_plays_none(seated):
    page, sami, _ = seated(second=True, secret=JOKER_WITH_15_CHOICES, jokers=3)
    page.press("#card-X1", "Enter")
    page.keyboard.press("Enter")
    expect(page.locator("#card-X1.queued")).to_be_visible()
    sami.send(move="2H", ply=0)
    expect(page.locator(".options.open [data-move]").first).to_be_focused()
    expect(table(page)).to_have_attribute("data-your-turn", "true")
    assert page.evaluate("moves") == []
    page.keyboard.press("Enter")
    expect_ply(page, 2)
    expect(hand(page).first).to_be_focused()
