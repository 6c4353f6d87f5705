import re

import environ
import pytest
from django.core.exceptions import ImproperlyConfigured

from basra_site.config import environment
from tests.pages import dom

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("language", ["en", "ar"])
def test_the_footer_and_sign_up_lead_to_the_pages(client, language):
    links = [link.attributes["href"] for link in dom(client.get("/")).css("footer a")]
    assert links == ["/about/", "/privacy/", "/contact/"]
    for link in links:
        heading = dom(client.get(link, headers={"Accept-Language": language})).css_first("h1").text()
        assert heading.isascii() == (language == "en")
    assert dom(client.get("/accounts/signup/")).css_first('form a[href="/privacy/"]')


def test_the_contact_page_says_so_when_there_is_no_address(client):
    page = dom(client.get("/contact/"))
    assert "has not published an address" in page.css_first("main").text()
    assert not page.css_first("#contact")


@pytest.mark.parametrize(
    ("value", "link", "shown"),
    [
        ("op@club.example", "mailto:op@club.example", "op@club.example"),
        ("mailto:op@club.example", "mailto:op@club.example", "op@club.example"),
        ("https://club.example/?a=1&b=2", "https://club.example/?a=1&b=2", "https://club.example/?a=1&b=2"),
    ],
)
def test_the_contact_page_links_to_the_setting(client, settings, monkeypatch, value, link, shown):
    monkeypatch.setitem(environ.Env.ENVIRON, "BASRA_CONTACT", value)
    settings.CONTACT = environment.contact()
    found = dom(client.get("/contact/")).css_first("#contact")
    assert (found.attributes["href"], found.text()) == (link, shown)


@pytest.mark.parametrize("value", ["club.example", "javascript://x.example/%0Aalert(1)", "a b@c", "https://"])
def test_a_bad_contact_is_refused(monkeypatch, value):
    monkeypatch.setitem(environ.Env.ENVIRON, "BASRA_CONTACT", value)
    with pytest.raises(ImproperlyConfigured, match=r"BASRA_CONTACT is .* set it to"):
        environment.contact()


def test_robots_may_read_the_front_pages_and_invitations_only(client):
    response = client.get("/robots.txt")
    assert response["Content-Type"].startswith("text/plain")
    rules = re.findall(r"^Disallow: (\S+)$", response.content.decode(), re.MULTILINE)
    barred = re.compile("|".join(re.escape(rule).replace(r"\*", ".*") for rule in rules))
    open_pages = ["/", "/rules/", "/about/", "/privacy/", "/leaderboard/", "/m/abc/", "/static/1/icons/preview.jpg"]
    closed = ["/admin/", "/accounts/login/", "/u/mona/", "/m/abc/review/?ply=3", "/m/abc/record.json", "/records/abc/"]
    assert [path for path in open_pages + closed if barred.match(path)] == closed
