"""A family's table, as its players see it wait."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import expect_ply
from tests.browser.rigged import open_table, rigged_match
from tests.clients import Player, unique

pytestmark = [pytest.mark.browser, pytest.mark.screens]


@pytest.fixture
def match(visit, server):
    """Mona's browser and page, the table's path, and Sami, who plays first, with his socket."""
    mona, sami = visit().signed_up("mona"), Player(server, unique("sami"))
    path, (line, own) = rigged_match(sami, mona.player, private="on", pace=120)
    page = open_table(mona, path)
    own.close()
    return mona, page, path, sami, line


def test_the_others_wait_on_and_then_let_a_bot_play_until_the_player_is_back(match):
    mona, page, path, sami, line = match
    line.close()
    expect(page.locator("#wait-heading")).to_have_text(f"Waiting for {sami.name}")
    expect(page.locator("#wait-on")).to_be_visible()
    assert not mona.serious_violations()
    page.click("#wait-on")
    expect(page.locator("#stand-in-0")).to_be_hidden()
    page.click("#wait-heading")
    page.click("#stand-in-0")
    expect_ply(page, 1)
    expect(page.locator("#seat-0")).to_contain_text("A bot plays for now")
    with sami.connect(path):
        expect(page.locator("#seat-0")).not_to_contain_text("A bot plays for now")


def test_a_guest_host_can_type_a_name_as_soon_as_it_is_asked_for(visit):
    page = visit().page
    page.goto("/")
    page.click("#play-a-friend")
    page.locator("#room[data-connected]").wait_for()
    page.click("#give-name")
    expect(page.locator("#own-name input")).to_be_focused()


def test_a_pause_is_called_from_the_menu_and_anothers_counts_down(match):
    _, page, path, sami, line = match
    page.click("#open-menu")
    page.click("#call-pause")
    line.until(lambda table: "data-waits" in table.data and not table.moves)
    expect(page.locator(".status")).to_have_text("Play is paused")
    page.click("#resume")
    expect(page.locator("#wait")).to_have_count(0)
    sami.post(path + "pause/")
    expect(page.locator("#resume")).to_be_disabled()
    expect(page.locator("#resume .countdown")).to_contain_text("1:")
    line.close()
