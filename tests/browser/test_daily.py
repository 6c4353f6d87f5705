import pytest
from playwright.sync_api import expect

from tests.browser.playing import click_to_the_end, expect_status
from tests.browser.test_coffee_house import check_screen
from tests.browser.visitor import PHONE
from tests.clients import unique

pytestmark = [pytest.mark.browser, pytest.mark.screens]


def test_a_day_from_the_home_page_to_the_chat(visit):
    mona = visit("ar", PHONE, permissions=["clipboard-read", "clipboard-write"]).signed_up("منى")
    page = mona.page
    page.goto("/")
    page.click("#todays-deal")
    check_screen(mona)
    page.click("#play-daily")
    expect(page.locator("#room")).to_have_attribute("data-connected", "")
    click_to_the_end(page)
    page.click("#review")
    expect(page.locator("#shuffle")).to_have_attribute("data-outcome", "unseeded")
    page.go_back()
    page.click("#to-event")
    expect(page.locator("#bots [data-level]")).to_have_count(4)
    check_screen(mona)
    page.click("#next-board")
    expect_status(page, "playing")

    for _ in range(2):
        with mona.player.connect(mona.player.post("/daily/").headers["Location"]) as table:
            while table.play().status == "playing":
                pass
    page.goto("/daily/")
    expect(page.locator("[data-streak]")).to_be_visible()
    page.click("#share-day")
    expect(page.locator("#notice .toast")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").splitlines()[-1] == page.url
    check_screen(mona)


def test_quick_taps_through_the_two_lines_all_count_and_do_not_trap_back(visit, servers):
    server = servers().start()
    mona = visit("en", PHONE, site=server).signed_up("mona")
    address = server.run(f"""
from django.utils import timezone
from games.features.daily import days, playing
from games.features.daily.models import Attempt
from tests.daily.boards import first_legal, play
days.today(timezone.now()).boards.update(secret="11" * 32)
mona, sami = User.objects.get(username={mona.player.name!r}), person({unique("sami")!r})
for user, choose in ((mona, first_legal), (sami, greedy_move)):
    match = playing.next_table(user, timezone.now())
    play(load(match.id), choose)
    Attempt.objects.filter(match=match).update(result=-200 if choose is first_legal else 200)
print(Attempt.objects.get(match=match).board.get_absolute_url())
""")
    page = mona.page
    page.goto("/daily/")
    page.goto(address)
    expect(page.locator("#bots [data-level]")).to_have_count(4)
    parted = int(page.input_value("[name=move]"))
    page.evaluate("() => { for (let tap = 0; tap < 4; tap++) document.getElementById('step-on').click() }")
    expect(page.locator("#step")).to_have_text(f"Move {parted + 4} of 48")
    check_screen(mona)
    page.go_back()
    expect(page.locator("#boards")).to_be_visible()
