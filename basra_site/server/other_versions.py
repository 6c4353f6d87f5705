"""The static files of other versions. During an upgrade, a page that one drew may ask any process for its files."""

import re
import shutil
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from django.conf import settings
from filelock import FileLock, Timeout
from servestatic import ServeStaticASGI

# After the last process of that version has stopped.
KEPT_FOR = timedelta(days=7)

_ADDRESS = re.compile(r"/static/(?P<version>[0-9a-f]{10})/(?P<name>.+)")


def folder_of(version: str) -> Path:
    return Path(settings.STATIC_ROOT).with_name(version)


def marker_of(version: str) -> Path:
    """It is there once the collection is whole, and is touched for as long as that version runs."""
    return folder_of(version).with_suffix(".collected")


def lock() -> FileLock:
    return FileLock(settings.DATA_DIR / "static.lock")


def asked_for(path: str) -> tuple[str, str] | None:
    """The version and the name, if this is the address of a file of another version that is collected here."""
    found = _ADDRESS.fullmatch(path)
    if found and found["version"] != settings.STATIC_VERSION and marker_of(found["version"]).exists():
        return found["version"], found["name"]
    return None


def serve(application: Any) -> Any:
    # It looks at the disk for each request, since versions come and go while this one runs.
    files = ServeStaticASGI(
        application, root=settings.STATIC_ROOT.parent, prefix="/static/", autorefresh=True, immutable_file_test="."
    )

    async def choose(scope: dict[str, Any], receive: Any, send: Any) -> None:
        await (files if asked_for(scope["path"]) else application)(scope, receive, send)

    return choose


def prune(now: datetime) -> None:
    with suppress(Timeout), lock().acquire(timeout=0):
        with suppress(FileNotFoundError):
            marker_of(settings.STATIC_VERSION).touch()
        for version in {path.stem for path in settings.STATIC_ROOT.parent.glob("?" * 10 + "*")}:
            marker = marker_of(version)
            is_in_use = marker.exists() and marker.stat().st_mtime > (now - KEPT_FOR).timestamp()
            if version != settings.STATIC_VERSION and not is_in_use:
                marker.unlink(missing_ok=True)
                shutil.rmtree(folder_of(version), ignore_errors=True)
