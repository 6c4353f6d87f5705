"""Follows the links of a site with every feature in use, and checks one page of each kind."""

from collections import deque
from urllib.parse import urljoin, urlsplit

import pytest
from django.urls import get_resolver, resolve
from selectolax.lexbor import LexborHTMLParser

from tests.browser.playing import resize
from tests.browser.used_site import STORY
from tests.browser.visitor import DESKTOP, PHONE
from tests.clients import Player
from tests.server import Server, hour_from_now
from tests.stories import PASSWORD

pytestmark = [pytest.mark.browser, pytest.mark.screens]

MORE = """
from games.services.review import uploads
from django.test import Client
from tests.review.analyses import analysed

match = finished(mona, sami, target=0, secret=8, pace=0)
analysed(match)
with override_settings(ALLOWED_HOSTS=["testserver"]):
    uploads.keep(mona.pk, Client().get(match.get_absolute_url() + "record.json").content)
User.objects.filter(pk=mona.pk).update(is_staff=True, is_superuser=True)
Match.objects.filter(pace=120).update(pace=0, due_at=None, on_clock=False)
"""
# Pages that a form or a failure leads to.
UNLINKED = [
    "/offline/",
    "/accounts/inactive/",
    "/accounts/password/reset/done/",
    "/accounts/password/reset/key/1-x/",
    "/accounts/operator/key/x/",
    "/u/mona/opponents/",
    "/u/mona/corrections/",
    "/leaderboard/winners/",
    "/play/quick/",
    "/admin/login/",
    "/accounts/logout/",
    "/learn/matching/2/",
]
# The last part of each route that is an action, a redirect, a file or a part of a page.
NOT_PAGES = """
    join leave bots free swap resign claim pause resume stand-in rematch hint
    stop follow unfollow block unblock withdraw start cancel remove
    practise close language preference subscribe unsubscribe key results <int:result> next reload board tournament wait
    name scores last-moves analysis insights invite people lift healthz export read
    game back offer search seekers level steps star terms cup setup send
"""
TOO_WIDE = """() => document.documentElement.scrollWidth <= innerWidth ? [] : [...document.querySelectorAll("body *")]
    .filter((one) => one.getBoundingClientRect().right > innerWidth + 1 || one.getBoundingClientRect().left < -1)
    .slice(-3).map((one) => one.outerHTML.slice(0, 100)).concat("overflow")"""


def routes(patterns, start=""):
    for pattern in patterns:
        route = start + str(pattern.pattern).removeprefix("^")
        yield from routes(pattern.url_patterns, route) if hasattr(pattern, "url_patterns") else [route]


def is_page(route):
    """Django's own pages in the admin are left to Django."""
    if route.startswith("admin/") and not route.startswith("admin/desk/"):
        return route in ("admin/", "admin/login/", "admin/operations/day/")
    if route.startswith("api/"):
        return False
    last = route.rstrip("/").rpartition("/")[2]
    # Play's page leaves by itself, so test_play.py checks it while an offer holds it.
    return last not in NOT_PAGES.split() and "." not in last and route not in ("friends/settings/", "play/")


def crawl(player):
    """An address for each route, and for each state in which a table or a tournament can be."""
    found, queue, seen = {}, deque(["/", "/admin/", *UNLINKED]), set()
    while queue:
        if (path := queue.popleft()) in seen or not is_page(route := resolve(path).route):
            continue
        seen.add(path)
        answer = player.get(path, allow_redirects=False)
        assert answer.status_code in (200, 302), path
        if answer.is_redirect:
            found.setdefault((route, "redirect"), None)
            queue.append(urlsplit(answer.headers["Location"]).path)
            continue
        html = LexborHTMLParser(answer.text)
        state = html.css_first("[data-status]")
        found.setdefault((route, state and state.attributes["data-status"]), path)
        for link in (urlsplit(urljoin(path, one.attributes["href"])) for one in html.css("a[href]")):
            if not link.scheme and not link.path.startswith("/static/"):
                queue.append(link.path)
    return found


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("every-page"), DATABASE_URL="", BASRA_CUP_TIME=hour_from_now(hours=12))
    server.command("migrate")
    server.run(STORY + MORE)
    with server:
        yield server
    assert "Traceback" not in server.log, server.log


@pytest.fixture(scope="module")
def pages(site):
    mona = Player(site)
    assert mona.post("/accounts/login/", login="mona", password=PASSWORD).is_redirect
    signed_in = crawl(mona)
    return mona, signed_in, crawl(Player(site))


def test_the_links_lead_to_every_page(pages):
    _, signed_in, signed_out = pages
    reached = {route for route, _ in signed_in | signed_out}
    missed = set(filter(is_page, routes(get_resolver().url_patterns))) - reached
    assert not missed, " ".join(missed)


@pytest.mark.parametrize(("language", "theme"), [("ar", "light"), ("en", "dark")])
def test_every_page_passes_axe_and_fits_a_small_phone_with_large_text(visit, site, pages, language, theme):
    mona, signed_in, signed_out = pages
    player, visitor = (visit(language, PHONE, site=site, color_scheme=theme) for _ in range(2))
    player.context.add_cookies([{"name": "sessionid", "value": mona.session.cookies["sessionid"], "url": site.url}])
    theirs = [path for kind, path in signed_out.items() if kind not in signed_in or kind[0] in ("", "m/<slug:code>/")]
    faults = []
    for person, paths in ((player, signed_in.values()), (visitor, theirs)):
        for path in filter(None, paths):
            page = person.page
            page.goto(path)
            page.wait_for_function("() => !document.querySelector('.htmx-request')")
            page.evaluate("() => document.querySelectorAll('main details').forEach((one) => (one.open = true))")
            faults += [(path, fault) for fault in person.violations()]
            for text, size in (("100%", DESKTOP), ("200%", PHONE), ("100%", PHONE)):
                page.evaluate("(size) => (document.documentElement.style.fontSize = size)", text)
                resize(page, *size)
                if wide := page.evaluate(TOO_WIDE):
                    faults.append((path, text, size, wide))
    assert not faults, "\n".join(map(str, faults))
