"""How many taps it takes to reach the cards, and what a guest meets afterwards."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import click_move, expect_status, hand, wait_for_turn
from tests.browser.visitor import PHONE, SIDEWAYS
from tests.clients import Player, unique

pytestmark = [pytest.mark.browser, pytest.mark.screens]

PLAY = '[data-action="play-as-guest"]'


def counting(visitor):
    """The list grows by one for each tap and each key that any of the visitor's pages gets."""
    touches = []
    visitor.context.expose_function("touched", touches.append)
    visitor.context.add_init_script(
        "for (const kind of ['pointerdown', 'keydown']) addEventListener(kind, () => touched(kind), true)"
    )
    return touches


def tap(page, selector):
    """Only what is on the screen already, since Playwright would scroll to it."""
    expect(page.locator(selector)).to_be_in_viewport(ratio=1)
    page.tap(selector)


@pytest.mark.parametrize(("language", "size"), [("ar", PHONE), ("en", SIDEWAYS)])
def test_one_tap_makes_an_invitation_and_one_takes_a_stranger_to_the_cards(visit, language, size):
    host, friend = visit(language, size).signed_up("هالة"), visit(language, size)
    hosts_taps, friends_taps = counting(host), counting(friend)
    host.page.goto("/")
    tap(host.page, "#play-a-friend")
    for way in ("#share", "#copy", "#qr"):
        expect(host.page.locator(way)).to_be_in_viewport(ratio=1)

    friend.page.goto(host.page.input_value("#invitation-link"))
    expect(friend.page.locator("#invited-heading")).to_contain_text(host.name)
    expect(friend.page.locator("#share")).to_be_hidden()
    assert not friend.serious_violations()
    tap(friend.page, PLAY)
    for visitor in (host, friend):
        expect(hand(visitor.page)).to_have_count(4)
    assert hosts_taps == friends_taps == ["pointerdown"]


def test_one_tap_from_a_visitors_home_page_to_a_game_which_an_account_then_keeps(visit):
    visitor = visit(size=PHONE)
    page, taps = visitor.page, counting(visitor)
    page.goto("/")
    tap(page, PLAY)
    expect(hand(page)).to_have_count(4)
    assert taps == ["pointerdown"]

    expect(page.locator("#suggestion")).to_be_hidden()
    while wait_for_turn(page):
        click_move(page)
    match = page.url
    for part in ("#outcome", ".standings", "#rematch", "#review", "#share-result", "#suggestion"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    page.click("#suggestion a")
    visitor.fill_sign_up("mona")
    assert page.url == match
    expect(page.locator(".standings .own")).to_contain_text(visitor.name)


def test_signing_up_from_a_rated_invitation_ends_seated(visit, server):
    visitor = visit(size=PHONE)
    visitor.page.goto(Player(server, unique("hala")).make_table(rated="on", players=3))
    expect(visitor.page.locator(PLAY)).to_have_count(0)
    tap(visitor.page, "#sign-up-to-join")
    visitor.fill_sign_up("omar")
    expect_status(visitor.page, "waiting")
    expect(visitor.page.locator(".place.own")).to_contain_text(visitor.name)


def test_a_chosen_avatar_shows_on_the_profile_and_at_the_table(visit):
    visitor = visit(size=PHONE).signed_up("mona")
    page = visitor.page
    page.goto(f"/u/{visitor.name}/")
    page.get_by_label("Change your picture").click()
    page.get_by_label("Hoopoe").click()
    expect(page.get_by_label("Hoopoe")).to_have_attribute("aria-pressed", "true")
    for path in (f"/u/{visitor.name}/", visitor.player.make_table(opponents="easy")):
        page.goto(path)
        expect(page.locator('.portrait use[href$="#hoopoe-avatar"]')).to_have_count(1)


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS])
def test_nothing_covers_a_guests_answer_to_a_rematch(visit, server, size):
    host, page = Player(server, unique("hala")), visit("ar", size).page
    path = host.make_table()
    with host.connect(path) as seat:
        seat.send(seed="0" * 32)
        page.goto(path)
        tap(page, PLAY)
        seat.until(lambda table: table.status == "playing")
        host.post(path + "resign/")
    host.post(path + "rematch/")
    expect(page.locator("#rematch-offer")).to_be_visible()
    button, suggestion = (page.locator(part).bounding_box() for part in ("#rematch", "#suggestion"))
    assert button["y"] + button["height"] <= min(suggestion["y"], size[1])


def test_someone_who_was_too_slow_for_the_last_seat_is_told(visit, server):
    path, page = Player(server, unique("hala")).make_table(), visit().page
    page.goto(path)
    page.locator("#room[data-connected]").wait_for()
    Player(server, unique("omar")).post(path + "join/")
    expect(page.locator("#notice")).to_contain_text("Someone else took the last seat")
