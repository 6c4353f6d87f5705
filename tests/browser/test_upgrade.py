"""An earlier release makes a site and is stopped mid-match. This code then starts on its data and its port."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.benchmarks.cpu import NotInstalledError, checked_out
from tests.browser.playing import click_move, click_to_the_end, expect_status, ply, wait_for_turn
from tests.browser.visitor import PHONE
from tests.clients import Player, play_out, start_match
from tests.cluster.conftest import postgres  # noqa: F401
from tests.server import postgres_database

pytestmark = [pytest.mark.browser, pytest.mark.cluster]

FIRST_RELEASE = "44f3a74"


@pytest.fixture(scope="module", params=[FIRST_RELEASE, "3c17c6f"])
def revision(request):
    return request.param


@pytest.fixture(scope="module")
def release(revision):
    with ExitStack() as cleanup:
        try:
            yield checked_out(cleanup, revision)
        except NotInstalledError as missing:
            pytest.skip(str(missing))


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_site_left_mid_match_opens_whole_and_its_open_page_plays_on(
    database,
    revision,
    release,
    postgres,  # noqa: F811
    servers,
    visit,
    settings,
    tmp_path,
):
    url = postgres_database(postgres.url, tmp_path) if database == "postgresql" else ""
    old = servers(code=release, DATABASE_URL=url).start()
    people = [Player(old, "mona"), Player(old, "سامي")]
    ended, sockets = start_match(*people, pace=120, rated="on")
    play_out(sockets)
    record = people[0].get(ended + "record.json").json()
    live, sockets = start_match(*people, pace=120, rated="on")
    for socket in sockets * 3:
        socket.play()

    hala = visit("ar", PHONE, site=old).signed_up("hala")
    page = hala.page
    page.goto(hala.player.make_table(target=0, pace=120, opponents="easy"))
    assert wait_for_turn(page)
    click_move(page)
    assert wait_for_turn(page)
    before = ply(page)

    old.stop()
    new = servers(port=old.port, DATABASE_URL=url).start()

    upgraded = people[0].get(ended + "record.json").json()
    assert upgraded == record | {key: upgraded[key] for key in ("ended_at", "result")}
    sockets = [one.connect(live) for one in people]
    assert [socket.until(lambda table: True).ply for socket in sockets] == [6, 6]
    assert {table.status for table in play_out(sockets)} == {"finished"}
    for address in (
        "/",
        "/u/mona/",
        "/leaderboard/",
        "/friends/",
        "/daily/",
        ended + "review/",
        "/export/account.json",
    ):
        assert people[0].get(address).status_code == 200, address

    if revision == FIRST_RELEASE:
        # Its pages do not give their version.
        page.reload()
    room = page.locator(f'#room[ws-connect$="?page={settings.STATIC_VERSION}"]')
    expect(room).to_have_attribute("data-connected", "")
    assert ply(page) == before
    # The old page logged each try at connecting while the server was down.
    hala.errors.clear()
    click_to_the_end(page)
    expect_status(page, "finished")
    assert "all agree" in new.command("audit").stdout


def test_a_page_of_another_version_loads_itself_again_once(visit):
    page, sockets = visit().page, []
    page.add_init_script("""
        if (!sessionStorage.reloaded) {
          sessionStorage.reloaded = true;
          window.WebSocket = class extends WebSocket { constructor(url) { super(url + "other"); } };
        }""")
    page.on("websocket", lambda socket: sockets.append(socket.url))
    with page.expect_websocket(lambda socket: "other" not in socket.url):
        page.goto("/", wait_until="commit")
    page.wait_for_load_state("networkidle")
    assert ["other" in url for url in sockets] == [True, False]
