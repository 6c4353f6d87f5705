"""A hint, from the table to the review."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def test_a_move_is_marked_though_the_server_restarted_after_its_hint(visit, servers):
    site = servers(BASRA_AUTO_ANALYSIS="on").start().wait_for_bots()
    mona = visit("ar", PHONE, site=site).signed_up("mona")
    path = mona.player.make_table(opponents="mishmish", pace=0)
    mona.page.goto(path)
    mona.page.click("#hint")
    expect(mona.page.locator(".hinted")).to_be_visible()
    mona.page.goto("about:blank")
    site.stop()
    site.start()
    with mona.player.connect(path) as socket:
        for _ in range(2):
            socket.play()
    mona.player.post(path + "resign/")
    assert mona.player.get(path + "record.json").json()["rounds"][0]["made_by"] == {"1": "hint"}
    mona.page.goto(path + "review/?ply=1")
    expect(mona.page.locator("[data-analysed]")).to_be_attached()
    expect(mona.page.locator("#commentary")).to_contain_text("بعد تلميح")
