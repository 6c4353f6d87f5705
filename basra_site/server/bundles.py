"""Serves the bundles from memory, ahead of the other static files."""

import gzip
import json
import re
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from django.conf import settings

from basra_site.web.bundles import drawings, scripts, styles

from . import other_versions

# Other versions read this file, so its name and form must stay.
_SHEETS = "bundles/sheets.json"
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


@lru_cache(maxsize=64)
def _stylesheet_of(version: str, *numbers: int) -> Bundle:
    sheets = json.loads((other_versions.folder_of(version) / _SHEETS).read_bytes())
    return _bundle("text/css", "\n".join(sheets[number] for number in numbers))


def _of_another_version(path: str) -> Bundle | None:
    if (asked := other_versions.asked_for(path)) and (numbers := styles.numbers_in(*asked)):
        with suppress(FileNotFoundError):
            return _stylesheet_of(asked[0], *numbers)
    return None


@cache
def _fixed() -> dict[str, Bundle]:
    fixed = {name: _bundle("text/javascript", text) for name, text in scripts.build().items()}
    return fixed | {drawings.NAME: _bundle("image/svg+xml", drawings.build())}


def store_bundles(root: Path) -> None:
    """For processes of other versions, which cannot make them."""
    files = {_SHEETS: json.dumps(styles.every_sheet()).encode()}
    for name, bundle in _fixed().items():
        files |= {name: bundle.plain, f"{name}.gz": bundle.compressed}
    for name, content in files.items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_bytes(content)


def serve_bundles(application: Any) -> Any:
    # Made now, so that a source that cannot be bundled stops the start, and not a player's page.
    fixed = _fixed()

    def find(scope: dict[str, Any]) -> Bundle | None:
        if scope["method"] not in ("GET", "HEAD"):
            return None
        if not scope["path"].startswith(settings.STATIC_URL):
            return _of_another_version(scope["path"])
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
