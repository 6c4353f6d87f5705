"""Jokers, a Lebanese team match and Daq Arba', played by clicking."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import click_to_the_end, expect_ply, expect_status, hand, wait_for_turn
from tests.browser.rigged import JOKER_IN_HAND, JOKER_WITH_15_CHOICES, SHORT_GAME, open_table, rigged_match
from tests.browser.visitor import PHONE
from tests.clients import Player, play_out, unique

pytestmark = [pytest.mark.browser, pytest.mark.screens]


def test_a_jokers_capture_is_picked_by_tapping_the_floor_and_the_match_plays_out(visit, server):
    mona = visit("ar", PHONE).signed_up("منى")
    path, sockets = rigged_match(mona.player, Player(server, unique("sami")), secret=JOKER_IN_HAND, jokers=3)
    page = open_table(mona, path)
    expect(page.locator(".buried .face")).not_to_have_count(0)
    page.tap("#card-X1")
    options = page.locator(".options.open [data-move]:visible")
    expect(options).to_have_count(8)
    page.tap('.floor [data-card="AS"]')
    page.tap('.floor [data-card="9C"]')
    assert options.evaluate_all("(all) => all.map((one) => one.dataset.move)") == ["X1 x AS 3H 5C 9C", "X1 x AS 9C"]
    options.last.tap()
    expect(page.locator(".floor [data-card]")).to_have_count(2)

    for socket in sockets:
        socket.until(lambda table: table.ply == 1)
    play_out(sockets)
    expect_status(page, "finished")
    assert mona.player.get(path + "record.json").json()["rounds"][0]["moves"][0] == "X1 x AS 9C"


_IN_SIGHT = """(all) => all.filter((one) => {
    const { left, right, top, bottom } = one.getBoundingClientRect();
    return [top + 4, bottom - 4].every((y) => one.contains(document.elementFromPoint((left + right) / 2, y)));
}).map((one) => one.dataset.move)"""


def test_each_of_a_jokers_15_captures_is_played_in_three_taps(visit, server):
    mona = visit("ar", PHONE).signed_up("منى")
    path, (sami, _) = rigged_match(Player(server, unique("sami")), mona.player, secret=JOKER_WITH_15_CHOICES, jokers=3)
    sami.send(move="2H", ply=0)
    page = open_table(mona, path)
    page.tap("#card-X1")
    options = page.locator(".options.open [data-move]")
    expect(options).to_have_count(15)
    in_sight = set(options.evaluate_all(_IN_SIGHT))
    for card in ("3C", "6H", "AD", "4D", "2H"):
        page.tap(f'.floor [data-card="{card}"]')
        in_sight.update(options.evaluate_all(_IN_SIGHT))
        page.tap(f'.floor [data-card="{card}"]')
    assert len(in_sight) == 15
    page.tap('.floor [data-card="AD"]')
    assert "X1 x AD" in options.evaluate_all(_IN_SIGHT)


def test_a_lebanese_team_match_from_the_form_to_the_result(visit):
    page = visit("en").signed_up("mona").page
    page.goto("/play/new/")
    page.select_option("#preset", "lebanese")
    page.click("#more-options summary")
    expect(page.locator("#players-3")).to_have_count(0)
    for choice in ("#players-4", "#target-0", "#opponents-mishmish"):
        with page.expect_response("**/play/new/?*"):
            page.check(choice)
    expect(page.locator("#teams")).to_be_checked()
    page.click("#make-table")
    expect(hand(page)).to_have_count(6)
    expect(page.locator(".at-top")).to_have_attribute("data-seat", "2")
    click_to_the_end(page)
    expect(page.locator(".standings > li")).to_have_count(2)
    expect(page.locator(".standings .person")).to_have_count(4)


def test_daq_arba_by_tap_then_by_auto_flip(visit):
    mona = visit("en", PHONE).signed_up("mona")
    path, _ = rigged_match(mona.player, preset="daq-arba", opponents="easy", secret=SHORT_GAME)
    page = open_table(mona, path)
    expect_ply(page, 0)
    page.tap("#flip")
    expect(page.locator(".last-move")).to_be_visible()
    assert wait_for_turn(page)
    expect(hand(page)).to_have_count(0)
    page.check("[data-preference=auto_flip]")
    expect_status(page, "finished")
    page.click("#review")
    expect(page.locator("#review-next")).to_be_visible()
