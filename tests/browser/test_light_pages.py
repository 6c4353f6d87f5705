"""Few requests from an invitation to the first card, and what the installed app keeps."""

import json
from contextlib import contextmanager

import pytest
from django.conf import settings
from playwright.sync_api import expect

from basra_site.web.bundles import scripts, sources, styles
from tests.browser.playing import expect_status, hand
from tests.browser.visitor import PHONE
from tests.clients import Player, unique
from tests.server import wait_until
from tests.slow_line import SlowLine

pytestmark = [pytest.mark.browser, pytest.mark.screens]

PLAY_NOW = '.invited [data-action="play-as-guest"]'
# Timers are what let the extras come, so without them the count does not depend on the machine's speed.
NO_LONG_TIMERS = (
    "{ const set = setTimeout; window.setTimeout = (run, ms, ...rest) => ms >= 1500 ? 0 : set(run, ms, ...rest); }"
)
KEPT = """async () => Object.fromEntries(await Promise.all((await caches.keys()).map(async (name) =>
  [name, (await (await caches.open(name)).keys()).map((request) => new URL(request.url).pathname)])))"""


@contextmanager
def invitation(server):
    host = Player(server, unique("host"))
    path = host.make_table(players=2)
    with host.connect(path) as socket:
        socket.send(seed="ab" * 16)
        yield path


def install(page):
    page.goto("/rules/")
    page.wait_for_function("() => navigator.serviceWorker.controller")


def test_a_newcomer_has_cards_within_twelve_requests_and_next_time_fetches_no_file(visit, server):
    with SlowLine(server.port) as line:
        visitor = visit("ar", PHONE, site=line, timezone_id="Africa/Cairo")
        visitor.context.add_init_script(NO_LONG_TIMERS)
        page = visitor.page
        with invitation(server) as path:
            page.goto(path)
            page.tap(PLAY_NOW)
            expect(hand(page)).to_have_count(4)
            assert len(line.requests) <= 12, line.requests
            assert not [one for one in line.requests if "woff2" in one or "worker" in one or "manifest" in one]
        install(page)
        with invitation(server) as path:
            line.requests.clear()
            page.goto(path)
            expect(page.locator("#room")).to_have_attribute("data-connected", "")
            assert not [one for one in line.requests if one.startswith("/static/")]
        page.goto("about:blank")


def test_a_tap_before_the_script_has_come_takes_the_seat_with_a_seed_and_the_extras_follow(visit, server):
    page, held = visit("en", PHONE).page, []
    page.route("**/bundles/site.js", lambda route: held.append(route), times=1)
    with invitation(server) as path:
        page.goto(path, wait_until="commit")
        with page.expect_response("**/join/") as joined:
            page.tap(PLAY_NOW, no_wait_after=True)
        held[0].continue_()
        expect_status(page, "playing")
        kept = json.loads(page.evaluate("(key) => localStorage[key]", f"basra:shuffle:{path.split('/')[2]}"))
        assert joined.value.request.post_data_json["seed"] == kept["seed"]
        expect(page.locator("link[rel=manifest]")).to_have_count(1)
        assert "isOffer" not in page.evaluate("JSON.stringify(localStorage)")
        page.wait_for_function("() => navigator.serviceWorker.controller")
        assert "Cairo" in page.evaluate("getComputedStyle(document.body).fontFamily")


def test_the_worker_drops_an_earlier_version_and_keeps_no_page_of_a_player(visit):
    mona = visit().signed_up("mona")
    page = mona.page
    page.goto("/robots.txt")
    page.evaluate("caches.open('/static/earlier/').then((cache) => cache.put('/', new Response('old')))")
    install(page)
    page.wait_for_function("() => navigator.serviceWorker.controller.state === 'activated'")
    for path in ("/", "/inbox/", f"/u/{mona.name}/"):
        page.goto(path)
    [(name, paths)] = page.evaluate(KEPT).items()
    assert name == settings.STATIC_URL and name + scripts.NAME in paths
    assert {path for path in paths if not path.startswith(name)} - {"/service-worker.js"} == {"/offline/", "/pad/"}


def test_the_worker_is_not_fetched_with_no_line_and_is_installed_when_it_returns(visit):
    visitor, held = visit(), []
    page = visitor.page
    page.add_init_script("""{
      const { register } = ServiceWorkerContainer.prototype;
      window.tries = 0;
      ServiceWorkerContainer.prototype.register = function (address) { tries++; return register.call(this, address); };
    }""")
    page.route("**/icons/logo.svg", lambda route: held.append(route), times=1)
    page.goto("/rules/", wait_until="domcontentloaded")
    wait_until(lambda: page.evaluate("dispatchEvent(new Event('offline'))") and held)
    held[0].continue_()
    page.wait_for_load_state()
    assert page.evaluate("tries") == 0
    page.evaluate("dispatchEvent(new Event('online'))")
    page.wait_for_function("() => navigator.serviceWorker.controller")


def test_bundled_modules_behave_as_modules_do(browser):
    modules = {
        "js/count.js": "export let count = 0;\nexport const add = () => count++;",
        "js/words.js": 'export const say = (a) => `${a ? `one  ,  two` : ""} // three`;',
        "js/main.js": """import { add as more, count } from "./count.js";
import * as words from "./words.js";
import "./count.js";
more();
window.result = [count, ((count) => count)(7), words.say(true), (function () { return this; })() ?? "strict"];""",
    }
    functions = ",".join(f'"{name}":{scripts.as_function(name, modules)}' for name in modules)
    page = browser.new_page()
    code = f"{sources.read(scripts.LOADER)}runModules({{{functions}}})"
    page.set_content(f'<script data-run="js/absent.js js/main.js">{code}</script>')
    assert page.evaluate("result") == [1, 7, "one  ,  two // three", "strict"]
    page.close()


def test_minifying_changes_no_rule_of_any_stylesheet(browser):
    page = browser.new_page()
    rules = """(text) => {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(text);
      return [...sheet.cssRules]
        .map((rule) => rule.cssText.replace(/\\s+/g, " ").replace(/ ?([,:!]) ?|(\\() | (\\))/g, "$1$2$3"));
    }"""
    for sheet in sources.names(".css"):
        if "url(" not in (source := sources.read(sheet)) and "@import" not in source:
            assert page.evaluate(rules, styles.build([sheet])) == page.evaluate(rules, source), sheet
    page.close()
