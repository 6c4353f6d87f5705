"""Serves the bundles from memory, ahead of the other static files."""

import gzip
import re
from functools import lru_cache
from typing import Any, NamedTuple

from django.conf import settings

from basra_site.web.bundles import drawings, scripts, styles

_TAKES_GZIP = re.compile(rb"\bgzip\b(?!\s*;\s*q=0(?:\.0*)?\s*(?:,|$))")


class Bundle(NamedTuple):
    content_type: bytes
    plain: bytes
    compressed: bytes


def _bundle(content_type: str, text: str) -> Bundle:
    return Bundle(f"{content_type}; charset=utf-8".encode(), text.encode(), gzip.compress(text.encode(), mtime=0))


@lru_cache(maxsize=256)
def _stylesheet(*sheets: str) -> Bundle:
    return _bundle("text/css", styles.build(sheets))


def serve_bundles(application: Any) -> Any:
    # Made now, so that a source that cannot be bundled stops the start, and not a player's page.
    fixed = {name: _bundle("text/javascript", text) for name, text in scripts.build().items()}
    fixed[drawings.NAME] = _bundle("image/svg+xml", drawings.build())

    def find(scope: dict[str, Any]) -> Bundle | None:
        if scope["method"] not in ("GET", "HEAD") or not scope["path"].startswith(settings.STATIC_URL):
            return None
        name = scope["path"].removeprefix(settings.STATIC_URL)
        return _stylesheet(*sheets) if (sheets := styles.sheets_in(name)) else fixed.get(name)

    async def serve(scope: dict[str, Any], receive: Any, send: Any) -> None:
        bundle = find(scope)
        if bundle is None:
            await application(scope, receive, send)
            return
        takes_gzip = _TAKES_GZIP.search(dict(scope["headers"]).get(b"accept-encoding", b""))
        body = bundle.compressed if takes_gzip else bundle.plain
        headers = [
            (b"content-type", bundle.content_type),
            (b"content-length", b"%d" % len(body)),
            (b"cache-control", b"max-age=315360000, public, immutable"),
            (b"vary", b"Accept-Encoding"),
            (b"x-content-type-options", b"nosniff"),
            *([(b"content-encoding", b"gzip")] if takes_gzip else []),
        ]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        await send({"type": "http.response.body", "body": body if scope["method"] == "GET" else b""})

    return serve
