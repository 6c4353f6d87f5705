from django.conf import settings
from selectolax.lexbor import LexborHTMLParser

from basra_site.web.bundles import styles


def dom(response):
    assert response.status_code == 200
    return LexborHTMLParser(response.content.decode())


def sheets_of(page):
    """The sources in a parsed page's one stylesheet."""
    [link] = page.css("link[rel=stylesheet]")
    return styles.sheets_in(link.attributes["href"].removeprefix(settings.STATIC_URL))
