"""A page's stylesheets as one. Its name lists them, so any process can make it, whichever drew the page.

So a sheet that a page names only sometimes makes a second bundle to fetch.
"""

import posixpath
import re
from collections.abc import Iterable
from functools import cache

from django.conf import settings
from django.utils.crypto import constant_time_compare, salted_hmac
from rcssmin import cssmin

from . import sources

_NAME = re.compile(r"bundles/(?P<numbers>[0-9-]+)\.(?P<signature>[0-9a-f]+)\.css")
_IMPORT = re.compile(r'@import "(?P<path>[^"]+)" *(?P<media>[^;]*);')
_URL = re.compile(r'url\("(?P<path>\.[^"]+)"\)')


def name_of(sheets: Iterable[str]) -> str:
    numbers = "-".join(str(sources.names(".css").index(sheet)) for sheet in sheets)
    return f"bundles/{numbers}.{_signature(settings.STATIC_VERSION, numbers)}.css"


def sheets_in(name: str) -> list[str]:
    return [sources.names(".css")[number] for number in numbers_in(settings.STATIC_VERSION, name)]


def numbers_in(version: str, name: str) -> list[int]:
    """Empty unless that version gave out this name, so nobody can have it build bundles without end."""
    found = _NAME.fullmatch(name)
    if not found or not constant_time_compare(found["signature"], _signature(version, found["numbers"])):
        return []
    return [int(number) for number in found["numbers"].split("-")]


def _signature(version: str, numbers: str) -> str:
    return salted_hmac("bundles", f"{version} {numbers}", algorithm="sha256").hexdigest()[:12]


def every_sheet() -> list[str]:
    """The text that each number in a name stands for."""
    return [_minified(sheet) for sheet in sources.names(".css")]


def build(sheets: Iterable[str]) -> str:
    return "\n".join(map(_minified, sheets))


@cache
def _minified(sheet: str) -> str:
    def target_of(found: re.Match[str]) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(sheet), found["path"]))

    def imported(found: re.Match[str]) -> str:
        return f"@media {found['media'] or 'all'}{{{_minified(target_of(found))}}}"

    text = _URL.sub(lambda found: f'url("../{target_of(found)}")', sources.read(sheet))
    return str(cssmin(_IMPORT.sub(imported, text)))
