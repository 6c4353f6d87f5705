"""The static files that bundles are made from."""

from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders


class SourceError(Exception):
    """A source that cannot go into a bundle."""


@cache
def names(suffix: str) -> list[str]:
    """The site's own files of one kind, in the same order in every process."""
    root: Path = settings.ASSETS_DIR / "static"
    return sorted(path.relative_to(root).as_posix() for path in root.rglob(f"*{suffix}"))


def read(name: str) -> str:
    found = finders.find(name)
    if not found:
        raise SourceError(f"there is no static file {name}")
    return Path(found).read_text(encoding="utf-8")
