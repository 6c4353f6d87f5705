import asyncio
import gzip
import re

import pytest
from django.conf import settings
from django.template import Context, Template

from basra_site.server.bundles import serve_bundles
from basra_site.web.bundles import drawings, scripts, styles
from basra_site.web.bundles.sources import SourceError
from tests.pages import dom, sheets_of


@pytest.fixture(scope="module")
def fetch():
    async def elsewhere(scope, receive, send):
        await send({"status": 404, "headers": []})
        await send({"body": b""})

    application = serve_bundles(elsewhere)

    def fetch(name, encodings=b"", method="GET"):
        sent = []

        async def send(message):
            sent.append(message)

        scope = {"method": method, "path": settings.STATIC_URL + name, "headers": [(b"accept-encoding", encodings)]}
        asyncio.run(application(scope, None, send))
        return sent[0]["status"], dict(sent[0]["headers"]), sent[1]["body"]

    return fetch


@pytest.mark.django_db
@pytest.mark.parametrize("path", ["/", "/rules/", "/leaderboard/", "/pad/", "/learn/", "/accounts/login/"])
def test_a_page_has_one_stylesheet_and_few_scripts_which_any_process_serves(client, fetch, path):
    page = dom(client.get(path))
    assert "css/site/base.css" in sheets_of(page) and not page.css("script[type=module]")
    bundles = re.findall(r'(?:src|href)="/static/\w+/(bundles/[^"#]+)', page.html)
    assert len(page.css("script[src]")) <= 3 and {fetch(name)[0] for name in bundles} == {200}
    symbols = set(re.findall(r' id="([^"]+)"', drawings.build()))
    assert set(re.findall(r"faces\.svg#([\w-]+)", page.html)) <= symbols


@pytest.mark.django_db
def test_with_debug_on_a_page_names_the_sources(client, settings):
    settings.DEBUG = True
    head = Template(
        '{% load static %}{% bundled %}<link rel="stylesheet" href="{% static "css/x.css" %}">{% endbundled %}'
    )
    assert "css/x.css" in head.render(Context())
    settings.DEBUG = False
    with pytest.raises(SourceError, match=r"no static file css/x\.css"):
        head.render(Context())


def test_a_bundle_is_compressed_only_for_those_who_ask_and_is_kept_for_ever(fetch):
    _, headers, plain = fetch(scripts.NAME, b"gzip;q=0")
    assert b"content-encoding" not in headers and b"immutable" in headers[b"cache-control"]
    assert gzip.decompress(fetch(scripts.NAME, b"br, gzip")[2]) == plain
    assert fetch(scripts.NAME, method="HEAD") == (200, headers, b"")


def test_only_a_stylesheet_that_the_site_named_is_made(fetch):
    name = styles.name_of(["css/site/fonts.css", "css/site/dark-device.css"])
    text = fetch(name)[2].decode()
    assert 'url("../fonts/cairo-arabic.woff2")' in text and "@import" not in text
    assert re.search(r"@media \(prefers-color-scheme:dark\)\{:root\{color-scheme:dark", text)
    for other in (name.replace("/", "/0-"), "bundles/9999.abc.css", "bundles/-.0.css", "bundles/../icons/ui.svg"):
        assert fetch(other)[0] == 404


def test_every_shape_in_the_drawing_has_an_id_of_its_own():
    text = drawings.build()
    ids = re.findall(r' id="([^"]+)"', text)
    assert len(ids) == len(set(ids)) and {"back", "back-icon", "cat-avatar"} <= set(ids)
    assert set(re.findall(r'(?:href="|url\()#([\w-]+)', text)) <= set(ids)


@pytest.mark.parametrize(
    "source",
    [
        'import { absent } from "./other.js";',
        'import "./absent.js";',
        'import other from "./other.js";',
        "export default 1;",
        "const a = 1;\nexport { a };",
        "fetch(import.meta.url);",
        "await ready;",
    ],
)
def test_a_module_that_cannot_be_bundled_is_refused_by_name(source):
    with pytest.raises(SourceError, match=r"^js/own\.js "):
        scripts.as_function("js/own.js", {"js/own.js": source, "js/other.js": "export const there = 1;"})
