"""Failed requests, ended sessions, Back, and what was typed."""

import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.playing import expect_status
from tests.browser.rigged import rigged_match
from tests.browser.visitor import PHONE
from tests.clients import PASSWORD, Player, unique
from tests.review.long_records import long_record
from tests.server import wait_until

pytestmark = [pytest.mark.browser, pytest.mark.screens]


def forgive_failed_requests(visitor):
    visitor.errors[:] = [error for error in visitor.errors if not re.search("net::ERR_|status of 40|htmx:", error)]


def sign_in(page, name):
    page.fill("[name=login]", name)
    page.fill("[name=password]", PASSWORD)
    with page.expect_navigation():
        page.press("[name=password]", "Enter")


def test_a_choice_made_offline_is_reported_and_answered_once_the_line_is_back(visit):
    visitor = visit()
    page = visitor.page
    page.goto("/rules/?floor=3H+4S&card=7D")
    visitor.context.set_offline(True)
    page.select_option("#calculator-preset", "egyptian")
    expect(page.locator("#failure")).to_contain_text("could not be updated")
    expect(page.locator("#calculator-answer")).to_have_attribute("data-stale", "")
    visitor.context.set_offline(False)
    expect(page).to_have_url(re.compile("preset=egyptian&floor=3H.4S&card=7D"))
    expect(page.locator("#failure .toast, [data-stale]")).to_have_count(0)
    forgive_failed_requests(visitor)


def test_the_calculator_answers_for_what_was_typed_and_keeps_it_in_the_other_language(visit):
    page = visit().page
    page.goto("/rules/")
    page.click("#calculator-clear")
    expect(page.locator("#typed-floor")).to_have_value("")
    page.fill("#typed-floor", "3H 6S")
    page.fill("#typed-card", "9C")
    page.select_option("#calculator-preset", "yemeni")
    expect(page.locator(".outcomes li")).to_have_attribute("data-takes", "3H 6S")
    page.click('[name="language"]')
    expect(page.locator("html")).to_have_attribute("lang", "ar")
    expect(page.locator(".outcomes li")).to_have_attribute("data-takes", "3H 6S")
    expect(page.locator("#calculator-preset")).to_have_value("yemeni")


def test_a_record_outlasts_a_change_of_language_and_an_ended_session_and_is_removed_only_when_confirmed(visit):
    mona, record = visit(size=PHONE).signed_up("mona"), long_record(1)
    page = mona.page
    page.goto("/records/")
    page.fill("#record-text", record)
    page.click('[name="language"]')
    expect(page.locator("html")).to_have_attribute("lang", "ar")
    expect(page.locator("#record-text")).to_have_value(record)
    mona.context.clear_cookies(name="sessionid")
    page.click("#upload [type=submit]")
    sign_in(page, mona.name)
    expect(page.locator("#record-text")).to_have_value(record)
    page.click("#upload [type=submit]")
    expect(page.locator("#review")).to_be_visible()
    page.goto("/records/")
    expect(page.locator("#record-text")).to_have_value("")
    page.click(".uploads summary")
    page.click(".uploads .danger")
    expect(page.locator(".uploads")).to_have_count(0)


def test_what_one_player_typed_does_not_come_back_to_another(visit, server):
    mona, sami = visit().signed_up("mona"), Player(server, unique("sami"))
    page = mona.page
    page.goto("/records/")
    page.fill("#record-text", long_record(1))
    mona.context.clear_cookies(name="sessionid")
    page.click("#upload [type=submit]")
    sign_in(page, sami.name)
    page.wait_for_url("**/records/")
    expect(page.locator("#record-text")).to_have_value("")


def test_a_page_works_after_a_new_sign_in_elsewhere_and_says_when_a_setting_is_not_saved(visit, server):
    mona = visit().signed_up("mona")
    # A match's review would start its analysis without the button.
    path = mona.player.post("/records/", text=long_record(1)).headers["Location"]
    review, other = mona.page, mona.context.new_page()
    review.goto(path)
    other.goto("/accounts/settings/")
    mona.context.clear_cookies(name="sessionid")
    other.click('[data-preference="four_colour"]')
    expect(other.locator("#notice")).to_contain_text("You are signed out")
    expect(other.locator('[data-preference="four_colour"]')).not_to_be_checked()

    other.goto("/leaderboard/?pool=partners")
    other.get_by_role("link", name="Sign in").first.click()
    sign_in(other, mona.name)
    expect(other).to_have_url(re.compile(r"/leaderboard/\?pool=partners$"))
    review.click("#review-analyse")
    expect(review.locator("#review-analyse")).to_have_count(0)
    forgive_failed_requests(mona)


def test_a_forms_error_is_in_sight_on_a_phone(visit):
    page = visit(size=PHONE).page
    page.goto("/accounts/signup/")
    page.fill("[name=username]", unique("layla"))
    for field in page.locator("[type=password]").all():
        field.fill("12345678")
    page.click("main [type=submit]")
    expect(page.locator(".errorlist").first).to_be_in_viewport(ratio=1)
    expect(page.locator('[aria-invalid="true"]').first).to_be_focused()


def test_back_from_a_quick_match_starts_nothing_and_leads_back_to_it(visit, server):
    mona, sami = visit().signed_up("mona"), Player(server, unique("sami"))
    page = mona.page
    page.goto("/")
    page.click("#more-ways summary")
    page.click("#quick-match")
    with page.expect_request(lambda request: "preset=palestinian" in (request.post_data or "")):
        page.select_option("#seek-preset", "palestinian")
    path = wait_until(lambda: sami.post("/play/quick/", preset="palestinian").headers.get("Location"))
    with sami.connect(path) as socket:
        socket.send(seed="0" * 32)
        expect_status(page, "playing")
        page.go_back()
        expect(page).to_have_url(server.url + "/")
        page.click("#live-match")
        expect(page).to_have_url(server.url + path)


def test_whoever_the_host_removes_is_told(visit, server):
    omar, host = visit().signed_up("omar"), Player(server, unique("mona"))
    path = host.make_table(players=3)
    omar.player.post(path + "join/")
    omar.page.goto(path)
    host.post(path + "free/", seat=1)
    expect(omar.page.locator("#notice [data-stays]")).to_have_text("The host removed you from this table.")


def test_a_match_is_dated_in_the_viewers_own_time_zone(visit, server):
    mona = visit(timezone_id="Africa/Cairo").signed_up("mona")
    path, _ = rigged_match(mona.player, Player(server, unique("sami")))
    mona.player.post(path + "resign/")
    with closing(sqlite3.connect(server.data_dir / "basra.sqlite3", timeout=30)) as database, database:
        at_table = "match_id = (SELECT id FROM games_match WHERE code = ?)"
        database.execute(f"UPDATE games_seat SET ended_at = '2026-01-14 22:30:00' WHERE {at_table}", [path[3:-1]])
    mona.page.goto(f"/u/{mona.name}/")
    expect(mona.page.locator("li.match time")).to_have_text(re.compile("15 Jan 2026.* 00:30"))


@pytest.mark.parametrize(("version", "warned"), [("14_8", True), ("15_0", False)])
def test_a_browser_that_is_too_old_is_told_so(visit, version, warned):
    page = visit(user_agent=f"Mozilla/5.0 (iPhone; CPU iPhone OS {version} like Mac OS X) Safari/604.1").page
    page.goto("/")
    expect(page.locator("#old-browser")).to_be_visible(visible=warned)


@pytest.mark.parametrize("language", ["en", "ar"])
def test_no_page_is_wider_than_a_phone_with_its_text_doubled(visit, server, language):
    mona = visit(language, PHONE, bypass_csp=True).signed_up("Abdulrahman")
    # The home page lists whoever is online, and no name is wider than this one.
    wide = visit(language, PHONE).signed_up("W" * 13)
    wide.page.goto("/")
    wait_until(lambda: wide.name in mona.player.get("/").text)
    path, _ = rigged_match(mona.player, wide.player, rated="on")
    mona.player.post(path + "resign/")
    mona.player.make_table()
    # Nobody else joins this queue, so no pairing takes the page away.
    quick = "/play/quick/?preset=jordanian&teams=on"
    pages = ("/", "/play/new/", quick, "/leaderboard/", f"/u/{mona.name}/", "/rules/", "/accounts/settings/")
    widths = {}
    for address in (*pages, "/records/"):
        mona.page.goto(address)
        mona.page.add_style_tag(content="html { font-size: 200%; }")
        widths[address] = mona.page.evaluate("document.documentElement.scrollWidth")
    assert set(widths.values()) == {PHONE[0]}, widths
