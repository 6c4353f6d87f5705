import re

import environ
import pytest
from django.core.exceptions import ImproperlyConfigured

from basra_site.config import environment
from tests.pages import dom
from tests.server import ROOT
from tests.stories import finished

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


def test_robots_may_read_the_front_pages_and_what_players_share_only(client):
    response = client.get("/robots.txt")
    assert response["Content-Type"].startswith("text/plain")
    rules = re.findall(r"^Disallow: (\S+)$", response.content.decode(), re.MULTILINE)
    barred = re.compile("|".join(re.escape(rule).replace(r"\*", ".*").replace(r"\$", "$") for rule in rules))
    open_pages = ["/", "/rules/", "/about/", "/privacy/", "/leaderboard/", "/m/abc/", "/static/1/icons/preview.jpg"]
    closed = ["/admin/", "/accounts/login/", "/u/mona/?page=2", "/m/abc/review/?ply=3", "/m/abc/record.json"]
    open_pages += ["/m/abc/review/", "/u/mona/", "/records/abc/", "/daily/2027-01-01/"]
    closed += ["/records/", "/records/abc/record.json", "/u/mona/report/", "/daily/2027-01-01/1/"]
    open_pages += ["/m/abc/picture.png?shared=ar&ply=3"]
    closed += ["/m/abc/picture/?shared=ar"]
    # The longer rule wins, and for older crawlers the earlier one.
    assert response.text.index("Allow: /m/*/review/?shared=\n") < response.text.index("Disallow: /m/*/review/?\n")
    assert [path for path in open_pages + closed if barred.match(path)] == closed


def test_a_profile_and_a_review_stay_out_of_search_results(client, mona, sami):
    for path in ("/u/mona/", f"/m/{finished(mona, sami).code}/review/"):
        assert "noindex" in dom(client.get(path)).css_first("meta[name=robots]").attributes["content"]


def test_every_link_to_a_file_is_marked_for_the_installed_app():
    sources = "".join(path.read_text() for path in (ROOT / "templates").rglob("*.*"))
    links = [
        link for link in re.findall(r"<a\s.*?</a>", sources, re.DOTALL) if re.search("download|export", link, re.I)
    ]
    assert len(links) >= 7 and [link for link in links if "data-download" not in link] == []
