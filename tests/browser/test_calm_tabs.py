"""How much each of the five tabs puts on a phone, on an empty site and on a well-used one."""

import pytest
from playwright.sync_api import expect

from tests.browser.used_site import STORY
from tests.browser.visitor import PHONE
from tests.clients import Player
from tests.server import Server, hour_from_now
from tests.stories import PASSWORD

pytestmark = [pytest.mark.browser, pytest.mark.screens]

# Play, Compete, Friends, Learn and Me, with the header, the tabs and the footer.
LIMITS = [25, 25, 25, 26, 30]
# A list of like rows counts as its first.
CONTROLS = """() => [...document.querySelectorAll("a[href], button, input, select, textarea, summary")].filter((one) =>
    one.checkVisibility() && !one.closest(`:is(.list, .lessons, .company) > li + li, .data tr:has(a) ~ tr,
        .links > a + a, .chips + .chips > a + a, .rating-card:has(a) ~ .rating-card, .avatars > * + *`)
).map((one) => one.id || one.name || one.textContent.trim() || one.className)"""
# Mona is ranked, has a page of matches and a club, and is wanted at three tables. Others wait, play and seek.
A_MONTH_OF_USE = """
from games.services.lobby.quick_match import seek
from games.services.matches.stars import set_star
from tests.ratings.results import beat, fill_site
from tests.regulars import matches as regulars

crowd = fill_site(60)
for other in crowd[:22]:
    beat(mona, other)
resign(Match.objects.get(pace=120).pk, sami.pk)
with override_settings(ALLOWED_HOSTS=["testserver"]):
    regulars.beat(mona, "mishmish")
set_star(finished(mona, sami, hala, crowd[0], teams=True, rated=True), mona.pk, True, "close")
dealt(crowd[1], crowd[2], pace=120)
dealt(mona, crowd[3], pace=120)
seek(crowd[4], "egyptian")
"""


@pytest.fixture
def site(tmp_path):
    with Server(tmp_path, DATABASE_URL="", BASRA_CUP_TIME=hour_from_now(hours=12)) as server:
        yield server


def crowded_tabs(page):
    page.goto("/")
    crowded = {}
    tabs = [tab.get_attribute("href") for tab in page.locator(".sections a").all()]
    for path, limit in zip(tabs, LIMITS, strict=False):
        page.goto(path)
        page.wait_for_function("() => !document.querySelector('.htmx-request')")
        if len(controls := page.evaluate(CONTROLS)) > limit:
            crowded[path] = controls
    return crowded


def test_no_tab_is_crowded_and_what_waits_for_the_player_comes_first(visit, site):
    visitor, guest = visit("en", PHONE, site=site), visit("ar", PHONE, site=site)
    member = visit("ar", PHONE, site=site).signed_up("new")
    guest.page.goto("/")
    with guest.page.expect_navigation():
        guest.page.click("#play-a-friend")
    for person in (visitor, guest, member):
        assert not crowded_tabs(person.page)

    site.run(STORY + A_MONTH_OF_USE)
    mona = Player(site)
    assert mona.post("/accounts/login/", login="mona", password=PASSWORD).is_redirect
    member.context.add_cookies([{"name": "sessionid", "value": mona.session.cookies["sessionid"], "url": site.url}])
    for person in (visitor, guest, member):
        assert not crowded_tabs(person.page)

    page = member.page
    for path, first in (("/", "#own-tables li"), ("/leaderboard/", "[data-player]"), ("/friends/", "[data-friend]")):
        page.goto(path)
        expect(page.locator(first).first).to_be_in_viewport(ratio=1)
