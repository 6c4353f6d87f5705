"""The score pad in a café with no signal."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_coffee_house import add_round, check_screen, totals
from tests.browser.visitor import PHONE
from tests.clients import PASSWORD, Player, unique
from tests.server import wait_until
from tests.slow_line import SlowLine

pytestmark = [pytest.mark.browser, pytest.mark.screens]

LANGUAGE_KEPT = "caches.match('/service-worker.js').then((kept) => kept?.text())"
ALL_KEPT = """async () => {
  const copies = await (await caches.open((await caches.keys())[0])).matchAll();
  return JSON.stringify(localStorage) + (await Promise.all(copies.map((copy) => copy.text()))).join();
}"""
# As the released pad left it: mid-match, with a round half typed and a step to undo.
FIELDS = {"sides": "2", "player": "", "preset": "classic", "own_rules_shown": "on", "own_target": ""}
FIELDS |= dict.fromkeys(("hand", "komi", "basra", "jack_basra", "two", "most_cards", "carried"), "")
ENTRY = {"way": "points", "points": ["7", ""], "basraPoints": ["", ""], "two": None, "ten": None, "most": None}
ENTRY |= {item: [0, 0] for item in ("basras", "jackBasras", "aces", "jacks")}
BEGUN = {"id": "12", "names": ["Adel", "Basma"], "rules": None, "target": 101, "rounds": [], "fields": FIELDS}
BEGUN |= {"people": ["Adel", "Basma", "", ""], "entry": ENTRY}
RELEASED = {"match": BEGUN | {"rounds": [{"points": [43, 10]}]}, "earlier": [BEGUN]}


@pytest.fixture
def line(server):
    with SlowLine(server.port) as line:
        yield line


@pytest.fixture
def mona(visit, line):
    visitor = visit("en", PHONE, site=line).signed_up("mona")
    visitor.page.on("dialog", lambda question: question.accept())
    yield visitor
    visitor.page.close()
    # What a cut line and a refusal log.
    expected = r"net::ERR_|WebSocket|\[object Event\]|status of 409"
    visitor.errors[:] = [error for error in visitor.errors if not re.search(expected, error)]


def made(player, path, **fields):
    return player.post(path, **fields).headers["Location"]


def open_once(page, address, language="en"):
    page.goto(address)
    page.wait_for_function("() => navigator.serviceWorker.controller")
    wait_until(lambda: page.evaluate(LANGUAGE_KEPT) == language)


def start(page, *names):
    for index, name in enumerate(names):
        page.locator("[name=player]").nth(index).fill(name)
    page.click("#pad-start [type=submit]")


def note(page, state):
    return page.locator(f'#pad-results [data-state="{state}"]')


def sign_in(page, name):
    page.goto("/accounts/login/")
    page.fill("[name=login]", name)
    page.fill("[name=password]", PASSWORD)
    with page.expect_navigation():
        page.press("[name=password]", "Enter")


def results_at(player, club):
    return player.get(club).text.count("data-typed")


def test_a_clubs_pad_opens_cold_in_the_players_language_and_sends_once(mona, line, server):
    page, club = mona.page, made(mona.player, "/clubs/new/", name="Secret cafe", private="on", preset="egyptian")
    address = "/pad/?club=" + club.split("/")[2]
    mona.player.post("/accounts/language/", language="ar")
    open_once(page, address, "ar")
    page.goto("about:blank")
    line.cut()

    page.goto("/")
    page.click('[lang="ar"] [data-to-pad]')
    expect(page.locator("html")).to_have_attribute("lang", "ar")
    check_screen(mona)
    page.click("#other-pads a")
    expect(page.locator("#to-place")).to_have_text("Secret cafe")
    expect(page.locator("[name=preset]")).to_have_value("egyptian")
    page.locator("[name=player]").nth(0).fill("أحمد")
    page.locator("[name=player]").nth(1).fill("احمد")
    expect(page.locator('#pad-start [data-problem="same_name"]')).to_be_visible()
    start(page, "أحمد", "حسن")
    add_round(page, "113", "0")
    page.click("#edit-names")
    page.locator("[name=renamed]").nth(1).fill("حسين")
    page.click("#pad-names [type=submit]")
    page.click("#send-result button")
    page.reload()
    expect(note(page, "waiting")).to_contain_text("حسين")
    expect(totals(page)).to_have_text(["113", "0"])
    check_screen(mona)

    # The first answer is lost on its way back.
    page.route("**/pad/send/", lambda route: (route.fetch(), route.abort()), times=1)
    line.restore()
    expect(note(page, "sent")).to_be_visible(timeout=60_000)
    assert line.requests.count("/pad/send/") == 2 and results_at(mona.player, club) == 1

    page.goto("/accounts/logout/")
    with page.expect_navigation():
        page.click("main [type=submit]")
    kept = page.evaluate(ALL_KEPT)
    assert "Secret" not in kept and mona.name not in kept
    line.cut()
    page.goto(address)
    expect(page.locator("#not-here")).to_be_visible()
    assert "حسين" not in page.content()


def test_a_result_waits_for_its_own_account(mona, line, server):
    page, club = mona.page, made(mona.player, "/clubs/new/", name="Corner")
    sami = Player(server, other := unique("sami"))
    sami.post(club + "join/")
    open_once(page, "/pad/?club=" + club.split("/")[2])
    start(page, "Adel", "Basma")
    add_round(page, "113", "0")
    line.cut()
    page.click("#send-result button")
    mona.context.clear_cookies()
    line.restore()
    expect(note(page, "held")).to_contain_text("sign in again", timeout=60_000)
    expect(totals(page)).to_have_text(["113", "0"])

    sign_in(page, other)
    with page.expect_response("**/pad/setup/"):
        page.goto("/pad/")
        page.evaluate("dispatchEvent(new Event('online'))")
    expect(note(page, "foreign")).not_to_contain_text("Adel")
    assert "/pad/send/" not in line.requests
    mona.context.clear_cookies()
    sign_in(page, mona.name)
    expect(page.locator("#notice")).to_contain_text("in the standings")
    assert results_at(sami, club) == 1


def test_a_tied_knockout_plays_on_with_one_bar_and_a_refused_result_is_kept(mona, line):
    page, event = mona.page, made(mona.player, "/tournaments/new/", name="Cup", target=0, real_cards="on")
    mona.player.post(event + "entrants/", names="Adel\nBasma")
    mona.player.post(event + "start/")
    pairing = re.search(r"pairings/(\d+)/", mona.player.get(event).text)
    open_once(page, f"/pad/?tournament={event.split('/')[2]}&pairing={pairing[1]}")
    mona.player.post(event + pairing[0], points=[1, 2])
    line.stall()
    page.reload()
    expect(page.locator("[data-offline-copy]")).to_have_count(1)
    for points in (("20", "20"), ("43", "0")):
        expect(page.locator("#send-result")).to_be_hidden()
        add_round(page, *points)
        if page.locator("#add-anyway").is_visible():
            page.click("#add-anyway")
    expect(totals(page)).to_have_text(["63", "20"])
    page.click("#send-result button")
    line.restore()
    expect(note(page, "refused")).to_contain_text("Another result has been entered", timeout=60_000)
    check_screen(mona)
    page.click("#send-result button")
    expect(page.locator("main .notice.success")).to_have_text("The result is in the tournament.")
    assert "63" in mona.player.get(event + pairing[0]).text


def test_the_released_pad_opens_whole_and_the_next_match_has_the_clubs_rules(mona):
    page, club = mona.page, made(mona.player, "/clubs/new/", name="Corner", preset="egyptian")
    page.goto("/rules/")
    code = club.split("/")[2]
    page.evaluate("([key, pad]) => localStorage.setItem(key, pad)", [f"basra:pad:{code}", json.dumps(RELEASED)])
    page.goto(f"/pad/?club={code}")
    expect(totals(page)).to_have_text(["43", "10"])
    expect(page.locator('[data-item="points"] input').first).to_have_value("7")
    page.click("#undo")
    expect(totals(page)).to_have_text(["0", "0"])
    page.click("#new-match")
    expect(page.locator("[name=player]").first).to_have_value("Adel")
    expect(page.locator("[name=preset]")).to_have_value("egyptian")

    # A table's own choice lasts until the club changes its rules.
    page.select_option("[name=preset]", "lebanese")
    start(page)
    with page.expect_response("**/pad/setup/*"):
        page.click("#new-match")
    expect(page.locator("[name=preset]")).to_have_value("lebanese")
    start(page)
    mona.player.post(club + "rules/", preset="classic", basra=25, own_target=61)
    page.click("#new-match")
    expect(page.locator("[name=preset]")).to_have_value("classic")
    expect(page.locator("[name=basra]")).to_have_value("25")
    start(page)
    expect(page.locator("#goal")).to_contain_text("61")
