"""Pages that are left open: past the end of their day or month, and through a tournament's results."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.visitor import PHONE

pytestmark = [pytest.mark.browser, pytest.mark.screens]


@pytest.mark.parametrize("path", ["/daily/", "/puzzles/daily/", "/leaderboard/?period=month"])
def test_a_page_that_slept_through_the_turn_loads_again_once_it_has_a_line(visit, path):
    visitor = visit("ar", PHONE)
    page = visitor.page
    # The phone's clock is wrong, which must not matter.
    wrong = timezone.now() + timedelta(days=400)
    page.clock.install(time=wrong)
    page.goto(path)
    page.evaluate("document.body.dataset.old = ''")
    page.clock.run_for(5_000)
    visitor.context.set_offline(True)
    # Playwright reports no request for the site's icon, which is what the page asks for.
    with page.expect_console_message(lambda line: "ERR_INTERNET_DISCONNECTED" in line.text):
        page.clock.set_system_time(wrong + timedelta(days=32))
    expect(page.locator("[data-old]")).to_have_count(1)
    visitor.context.set_offline(False)
    expect(page.locator("[data-old]")).to_have_count(0)
    expect(page.locator("[data-turns-at]")).to_have_count(1)
    visitor.errors.clear()


def test_a_result_reaches_a_watching_page_with_no_request(visit):
    organiser, watcher = visit().signed_up("mona").player, visit("ar", PHONE).page
    fields = {"name": "Cup", "format": "swiss", "rounds": 3, "real_cards": "on"}
    path = organiser.post("/tournaments/new/", **fields).headers["Location"]
    organiser.post(path + "entrants/", names="Ali\nBadr\nDina\nEman\nFady\nGala")
    organiser.post(path + "start/")
    with watcher.expect_response(lambda answer: "version=" in answer.url):
        watcher.goto(path)
    asked = []
    watcher.on("request", lambda request: "version=" in request.url and asked.append(request.url))

    def enter(number):
        pairing = watcher.locator(".pairing").nth(number)
        organiser.post(f"{path}pairings/{pairing.get_attribute('id').split('-')[1]}/", points=[87, 101])
        expect(pairing.locator(".won span")).to_have_text("101")
        return pairing.locator(".won bdi").inner_text()

    winner = enter(1)
    expect(watcher.locator("[data-player]").first).to_have_attribute("data-player", winner)
    enter(2)
    assert not asked
    with watcher.expect_response(lambda answer: "version=" in answer.url and answer.status == 204):
        watcher.evaluate("htmx.trigger(document.body, 'refresh')")

    # A page that has missed a change asks for the whole board.
    watcher.evaluate("document.querySelector('[data-version]').dataset.version = 'old'")
    with watcher.expect_response(lambda answer: "version=old" in answer.url and answer.status == 200):
        enter(1)
