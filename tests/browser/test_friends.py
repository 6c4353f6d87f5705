"""Challenges, notices, slow tables and the offline page, in a browser."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.playing import click_move, expect_status
from tests.browser.visitor import PHONE
from tests.clients import Player
from tests.notices.push_service import PushService
from tests.server import wait_until

pytestmark = [pytest.mark.browser, pytest.mark.screens]


def test_a_challenge_is_one_tap_and_pops_up_on_any_page(visit):
    mona, sami = visit("en", PHONE).signed_up("mona"), visit("ar", PHONE).signed_up("سامي")
    sockets = []
    sami.page.on("websocket", lambda socket: sockets.append(socket.url))
    sami.page.goto("/rules/")
    expect(sami.page.locator("#page-socket")).to_have_attribute("data-connected", "")
    mona.page.goto(f"/u/{sami.name}/")
    mona.page.click('[data-action="follow"]')
    mona.page.click("text=Friends >> visible=true")
    expect(mona.page.locator("#followed [data-online]")).to_be_visible()
    assert mona.serious_violations() == []
    mona.page.get_by_label("Rated").check()
    with mona.page.expect_response("**/friends/"):
        mona.page.evaluate("htmx.ajax('GET', '/friends/', '#friends')")
    mona.page.click('[data-action="challenge"]')

    expect(sami.page.locator("[data-badge]")).to_have_text("1")
    sami.page.click("#popups a")
    sami.page.click("#accept")
    for one in (mona, sami):
        expect_status(one.page, "playing")
        expect(one.page.locator("#table")).to_have_attribute("data-rated", "")
    assert [address.split("/")[4] for address in sockets] == ["inbox", "m"]

    mona.player.post(mona.page.url.removeprefix(mona.site.url) + "resign/")
    sami.page.click('#follow-players [data-action="follow"]')
    expect(sami.page.locator('#follow-players [data-action="unfollow"]')).to_be_visible()


def test_a_slow_table_from_the_form_to_the_next_turn(visit):
    mona, sami = visit("ar", PHONE).signed_up("منى"), visit("en", PHONE).signed_up("sami")
    sami.page.goto("/inbox/")
    mona.page.goto("/play/new/")
    mona.page.click("#more-options summary")
    mona.page.check("#days-3")
    expect(mona.page.locator("#target-0")).to_be_checked()
    mona.page.click("#make-table")
    mona.page.click("#invite-people summary")
    mona.page.fill("#invite-people input", sami.name)
    mona.page.press("#invite-people input", "Enter")
    expect(mona.page.locator(".push-offer")).to_be_visible()
    expect(mona.page.locator("#table:not([data-wants-seed], [data-has-room])")).to_be_visible()
    mona.page.goto("/")

    expect(sami.page.locator('[data-notice="challenge"]')).to_be_visible()
    assert sami.serious_violations() == []
    sami.page.click('[data-action="accept"]')
    expect_status(sami.page, "playing")
    expect(sami.page.locator("#next-table")).to_be_hidden()
    sami.page.click(".to-lobby")
    mona.page.click('#own-tables a:has([data-turn="own"])')
    click_move(mona.page)
    sami.page.click('#popups [data-kind="turn"]')
    expect(sami.page.locator("#since li")).to_have_count(1)
    assert sami.serious_violations() == []
    click_move(sami.page)
    expect(sami.page.locator("#since")).to_have_count(0)

    sami.page.evaluate("dispatchEvent(new Event('offline'))")
    click_move(mona.page)
    expect(mona.page.locator("#table")).to_have_attribute("data-ply", "3")
    sami.page.evaluate("dispatchEvent(new Event('online'))")
    expect(sami.page.locator("#since li")).to_have_count(1)
    with mona.page.expect_response("**/inbox/read/"):
        click_move(sami.page)


def test_the_worker_shows_a_push_and_the_offline_page(visit, servers):
    site = servers().start()
    mona = visit(site=site, permissions=["notifications"]).signed_up("mona")
    page, registrations = mona.page, []
    devtools = mona.context.new_cdp_session(page)
    devtools.on("ServiceWorker.workerRegistrationUpdated", lambda event: registrations.extend(event["registrations"]))
    devtools.send("ServiceWorker.enable")
    page.goto("/inbox/")
    wait_until(lambda: page.evaluate("navigator.serviceWorker.controller?.state") == "activated" and registrations)
    message = json.dumps({"title": "Basra", "text": "Your turn", "link": "/m/abc/"})
    push = {"origin": site.url, "registrationId": registrations[0]["registrationId"], "data": message}
    devtools.send("ServiceWorker.deliverPushMessage", push)
    shown = "navigator.serviceWorker.ready.then((r) => r.getNotifications()).then((all) => all.map((one) => one.body))"
    assert wait_until(lambda: page.evaluate(shown)) == ["Your turn"]

    page.goto("about:blank")
    site.stop()
    page.goto("/leaderboard/")
    expect(page.locator("#offline-page")).to_contain_text("لا يوجد اتصال")
    site.start()
    page.click("text=Try again")
    expect(page.locator("h1")).to_have_text("Leaderboard")


# Chromium's own would call a real push service.
PUSH_MANAGER = """
const stored = () => JSON.parse(localStorage.getItem("subscription"));
const unsubscribe = async () => localStorage.removeItem("subscription");
const wrap = (one) => one && { ...one, toJSON: () => one, unsubscribe };
PushManager.prototype.getSubscription = async () => wrap(stored());
PushManager.prototype.subscribe = async () => {
  const { endpoint, ...keys } = %s;
  localStorage.setItem("subscription", JSON.stringify({ endpoint: endpoint + ++localStorage.made, keys }));
  return wrap(stored());
};
localStorage.made ??= 0;
"""


@pytest.mark.slow
def test_a_page_repairs_a_subscription_that_the_service_or_the_browser_dropped(visit, servers):
    with PushService() as service:
        site = servers(BASRA_PUSH_SERVICES=service.url).start()
        mona, sami = visit(site=site, permissions=["notifications"]).signed_up("mona"), Player(site, "sami")
        mona.page.add_init_script(PUSH_MANAGER % json.dumps(service.subscription("phone")))
        mona.page.goto("/inbox/")
        with mona.page.expect_response("**/push/subscribe/"):
            mona.page.check("[data-push] input")
        service.answers["phone1"] = [410]
        sami.post(f"/u/{mona.name}/challenge/")
        wait_until(lambda: 'content="lost"' in mona.player.get("/inbox/").text)
        for script in ("", "localStorage.removeItem('subscription')"):
            mona.page.evaluate(script)
            with mona.page.expect_response("**/push/subscribe/"):
                mona.page.reload()
            expect(mona.page.locator("[data-push] input")).to_be_checked()
        sami.post(f"/u/{mona.name}/challenge/", pace=20)
        wait_until(lambda: service.received["phone3"])


def test_without_https_the_switch_says_why_it_is_off(visit):
    mona = visit().signed_up("mona")
    # Loopback counts as secure, which no other plain address does.
    mona.page.add_init_script("Object.defineProperty(window, 'isSecureContext', { value: false })")
    mona.page.goto("/inbox/")
    expect(mona.page.locator('[data-why="insecure"]')).to_be_visible()
    expect(mona.page.locator("[data-push] input")).to_be_disabled()
