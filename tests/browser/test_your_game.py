"""The first page that a browser sees already has its country's rules."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import click_move, expect_status, table, wait_for_turn
from tests.browser.visitor import PHONE

pytestmark = [pytest.mark.browser, pytest.mark.screens]
# Notes what the chooser and the buttons hold at every paint.
WATCH = """window.painted = new Set();
(function note() {
  for (const field of document.querySelectorAll("[name=preset]")) painted.add(field.value);
  requestAnimationFrame(note);
})();"""


def test_a_visitor_in_cairo_reaches_egyptian_partners_in_two_taps(visit):
    visitor = visit("en-US", PHONE, timezone_id="Africa/Cairo")
    page = visitor.page
    page.add_init_script(WATCH)
    # The choice is never answered, as on a line so slow that the second tap overtakes the first.
    page.route("**/play/game/", lambda route: None)
    page.goto("/")
    page.wait_for_function("() => painted.size")
    assert page.evaluate("[...painted]") == ["egyptian"]
    page.tap("#game-partners")
    page.tap('[data-action="play-as-guest"]')
    expect_status(page, "playing")
    assert "Egyptian · Two teams" in page.title() and table(page).get_attribute("data-players") == "4"
    expect(page.locator("#other-rules")).to_be_hidden()
    page.goto("/")
    expect(page.locator("#game-partners")).to_be_checked()
    assert not visitor.serious_violations()


def test_a_choice_is_saved_and_an_invitation_says_how_it_differs_on_a_first_view(visit):
    host, guest = visit().signed_up("host").page, visit("en-US", PHONE, timezone_id="Asia/Amman").page
    host.goto("/")
    with host.expect_response("**/play/game/"):
        host.select_option("#your-game select", "egyptian")
    host.click("#play-a-friend")
    expect_status(host, "waiting")
    expect(host.locator("#other-rules")).to_be_hidden()
    guest.goto(host.url)
    line = guest.locator("#other-rules")
    expect(line).to_have_text("Unlike your game: A basra scores 10")
    guest.tap('[data-action="play-as-guest"]')
    expect_status(guest, "playing")
    if table(guest).get_attribute("data-your-turn") != "true":
        wait_for_turn(host)
        click_move(host)
    wait_for_turn(guest)
    expect(line).to_be_visible()
    click_move(guest)
    expect(line).to_have_count(0)
