"""The evening cup from the home page to its end, and a start time across time zones."""

import time
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from selectolax.lexbor import LexborHTMLParser

from tests.browser.playing import click_move, expect_status
from tests.browser.test_calm_tabs import CONTROLS
from tests.browser.visitor import PHONE
from tests.server import hour_from_now, wait_until, zone_at_noon

pytestmark = [pytest.mark.browser, pytest.mark.screens]


def what_is_next(player, cup):
    time.sleep(0.5)
    return LexborHTMLParser(player.get(cup).text).css_first("#own-table, #podium")


def play_until_it_ends(page):
    on_turn = page.locator('#table[data-your-turn="true"]')
    while True:
        on_turn.or_(page.locator("#to-event")).wait_for(timeout=120_000)
        if not on_turn.count():
            return
        click_move(page)


def test_one_person_enters_with_a_tap_and_plays_until_the_cup_is_won(visit, servers):
    zone = zone_at_noon()
    site = servers(BASRA_TIME_ZONE=str(zone), BASRA_CUP_TIME="21:00").start()
    mona = visit("en", PHONE, site=site, timezone_id=str(zone)).signed_up("mona")
    page = mona.page
    page.goto("/")
    expect(page.locator("#evening-cup time")).to_contain_text("21:00")
    expect(page.locator('[data-action="enter-cup"]')).to_be_in_viewport(ratio=1)
    assert len(page.evaluate(CONTROLS)) <= 25 and not mona.violations()
    page.click('[data-action="enter-cup"]')
    expect(page.locator("#entered")).to_be_visible()
    assert not mona.violations()

    cup = page.url.removeprefix(site.url)
    page.close()
    site.stop()
    site.environment["BASRA_CUP_TIME"] = hour_from_now(zone)
    site.start()
    while (found := wait_until(lambda: what_is_next(mona.player, cup), 240)).id == "own-table":
        # A page of its own, since a result goes on to the next table by itself.
        with mona.context.new_page() as page:
            page.goto(found.attributes["href"])
            play_until_it_ends(page)
    page = mona.context.new_page()
    page.goto(cup)
    expect(page.locator("#podium")).to_be_visible()
    results = mona.player.get(cup + "results.json").json()
    assert (len(results["standings"]), [len(pairings) for pairings in results["rounds"]]) == (8, [4, 2, 1])
    site.command("audit")


def test_a_start_time_is_typed_and_shown_in_each_viewers_own_zone(visit):
    # Neither zone has summer time.
    mona = visit("en", PHONE, timezone_id="Asia/Kolkata").signed_up("mona")
    page, day = mona.page, (datetime.now(UTC) + timedelta(days=30)).date()
    page.goto("/tournaments/new/")
    page.fill("#name", "Friday")
    page.click("#when summary")
    page.fill("#starts-at", f"{day}T21:00")
    page.check("[name=public]")
    page.click("#make-tournament")
    expect(page.locator("#starts time")).to_contain_text("21:00")
    assert page.locator("#starts time").get_attribute("datetime") == f"{day}T15:30:00+00:00"

    abroad = visit("ar", PHONE, timezone_id="Asia/Riyadh").page
    abroad.goto(page.url)
    expect(abroad.locator("#starts time")).to_contain_text("18:30")
    page.click("#to-start-time")
    expect(page.locator("#starts-at")).to_have_value(f"{day}T21:00")
    page.fill("#starts-at", f"{day}T22:00")
    page.click("#save-start")
    expect(abroad.locator("#starts time")).to_contain_text("19:30")


def test_a_page_that_had_no_socket_at_the_start_still_goes_to_its_table(visit):
    organiser, mona, sami = (visit("ar", PHONE).signed_up(name) for name in ("hala", "mona", "sami"))
    path = organiser.player.post("/tournaments/new/", name="Cup", format="knockout").headers["Location"]
    for entrant in (mona, sami):
        entrant.player.post(path + "join/")
    organiser.page.goto(path)
    expect(organiser.page.locator("#invite-entrants")).to_be_visible()
    mona.page.route_web_socket("**/ws/t/**", lambda socket: None)
    mona.page.clock.install()
    mona.page.goto(path)
    organiser.player.post(path + "start/")
    mona.page.clock.run_for(20_000)
    mona.page.wait_for_url("**/m/*/")
    expect(organiser.page.locator("#invite-entrants")).to_be_hidden()

    # One who comes to look at the bracket is left there.
    with sami.page.expect_response("**/?version=*"):
        sami.page.goto(path)
    expect(sami.page.locator("#own-table")).to_be_visible()


def test_a_phone_that_slept_on_its_result_goes_to_the_next_table_when_it_wakes(visit):
    top, mona, sami = (visit("en", PHONE).signed_up(name) for name in ("hala", "mona", "sami"))
    path = top.player.post("/tournaments/new/", name="Cup", enter="on", manual="on").headers["Location"]
    for entrant in (mona, sami):
        entrant.player.post(path + "join/")
    top.player.post(path + "start/")

    def tables():
        return [one["match"] for rows in top.player.get(path + "results.json").json()["rounds"] for one in rows]

    first = wait_until(lambda: tables()[1])
    for entrant in (mona, sami):
        entrant.page.goto(first)
    expect_status(mona.page, "playing")
    for _ in range(2):
        wait_until(lambda: any(one.page.locator('[data-your-turn="true"]').count() for one in (mona, sami)))
        click_move(mona.page if mona.page.locator('[data-your-turn="true"]').count() else sami.page)
    with mona.page.expect_response("**/tournament/next/"):
        sami.player.post(first + "resign/")
    asked = []
    mona.page.on("request", lambda request: asked.append(urlsplit(request.url).path))
    mona.page.evaluate("dispatchEvent(new Event('offline'))")
    wait_until(lambda: 'id="next-round"' in top.player.get(path).text)
    top.player.post(path + "start/", after=1)
    final = wait_until(lambda: tables()[2:] and tables()[2])
    mona.page.evaluate("dispatchEvent(new Event('online'))")
    mona.page.wait_for_url(f"**{final}")
    # A second redirect would begin the page's loading again.
    assert asked.count(final) == 1
