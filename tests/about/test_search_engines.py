"""A crawler keeps no cookie and asks for no language."""

import re
from xml.etree import ElementTree

import pytest
from django.test import Client

from tests.pages import dom

pytestmark = pytest.mark.django_db

SITE = "http://testserver"
ENGLISH = {"Accept-Language": "en"}


def language_of(response):
    return dom(response).css_first("html").attributes["lang"]


def description_of(page):
    return page.css_first("meta[name=description]").attributes["content"]


def may_crawl(robots, path):
    """The longest rule that fits decides."""
    fitting = [
        (len(rule), verb == "Allow")
        for verb, rule in re.findall(r"^(Allow|Disallow): (\S+)$", robots, re.MULTILINE)
        if re.match(re.escape(rule).replace(r"\*", ".*").replace(r"\$", "$"), path)
    ]
    return max(fitting, default=(0, True))[1]


def test_a_crawler_reaches_every_public_page_in_each_language():
    robots = Client().get("/robots.txt").text
    [sitemap] = re.findall(r"^Sitemap: (\S+)$", robots, re.MULTILINE)
    listed = [one.text for one in ElementTree.fromstring(Client().get(sitemap).content).iterfind(".//{*}loc")]
    assert {f"{SITE}{path}?lang=ar" for path in ("/", "/rules/", "/learn/", "/leaderboard/")} <= set(listed)
    named = []
    for address in listed:
        plain, _, asked = address.partition("?lang=")
        assert may_crawl(robots, address.removeprefix(SITE)), address
        response = Client().get(address)
        page = dom(response)
        assert (response.status_code, language_of(response)) == (200, asked or "en"), address
        assert description_of(page).isascii() == (asked != "ar") and not page.css("meta[name=robots]")
        assert [link.attributes["href"] for link in page.css("link[rel=canonical]")] == [address]
        others = {link.attributes["hreflang"]: link.attributes["href"] for link in page.css("link[hreflang]")}
        assert others == {"ar": f"{plain}?lang=ar", "en": f"{plain}?lang=en", "x-default": plain}
        assert set(others.values()) <= set(listed)
        named += [page.css_first("title").text(), description_of(page)] if asked else []
    assert len(named) == len(set(named))
    assert not may_crawl(robots, "/leaderboard/?lang=ar&page=2")


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("/?lang=ar", ["كوتشينة", "البصرة", "الباصرة", "الكومي", "قش الولد"]),
        ("/rules/?lang=ar", ["قواعد", "كوتشينة", "البصرة", "الكومي", "قش الولد"]),
        ("/?lang=en", ["Basra", "Bastra", "Egyptian card game", "online"]),
        ("/rules/?lang=en", ["Basra", "rules", "card game"]),
    ],
)
def test_a_page_is_named_in_the_words_that_people_search_for(client, address, words):
    page = dom(client.get(address))
    assert [word for word in words if word not in page.css_first("title").text() + description_of(page)] == []


def test_addresses_are_the_public_ones_and_leave_out_other_queries(client, settings):
    settings.PUBLIC_URL = "https://basra.example"
    canonical = dom(client.get("/rules/?floor=4S&card=4H&lang=ar")).css_first("link[rel=canonical]")
    assert canonical.attributes["href"] == "https://basra.example/rules/?lang=ar"
    assert "<loc>https://basra.example/?lang=ar</loc>" in client.get("/sitemap.xml").text
    assert not dom(client.get("/accounts/login/")).css("link[rel=canonical], link[hreflang]")


def test_a_visitor_stays_in_the_language_of_the_link_until_they_choose_another(client):
    assert language_of(client.get("/rules/?lang=ar", headers=ENGLISH)) == "ar"
    assert language_of(client.get("/", headers=ENGLISH)) == "ar"
    for visitor in (client, Client()):
        choice = {"language": "en", "next": "/rules/?lang=ar"}
        assert language_of(visitor.post("/accounts/language/?lang=ar", choice, follow=True)) == "en"


@pytest.mark.parametrize("asked", ["en", "fr", "", "%00", "ar%0A"])
def test_an_unknown_language_or_the_browsers_own_changes_nothing(client, settings, asked):
    response = client.get(f"/about/?lang={asked}", headers=ENGLISH)
    assert language_of(response) == "en" and settings.LANGUAGE_COOKIE_NAME not in response.cookies


def test_an_account_keeps_its_own_language(client, settings, mona):
    mona.language = "en"
    mona.save()
    client.force_login(mona)
    response = client.get("/about/?lang=ar")
    assert language_of(response) == "en" and settings.LANGUAGE_COOKIE_NAME not in response.cookies
