"""Static files: gathered and compressed once for each version, then served ahead of Django."""

import hashlib
import shutil
from importlib.metadata import version
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from filelock import FileLock
from servestatic import ServeStaticASGI
from servestatic.compress import Compressor


def fingerprint(folder: Path) -> str:
    # The admin's and htmx's files change only with their packages.
    digest = hashlib.sha256((version("django") + version("django-htmx")).encode())
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            digest.update(path.relative_to(folder).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:10]


def serve_static(application: Any) -> Any:
    return ServeStaticASGI(application, root=_gathered(), prefix=settings.STATIC_URL, immutable_file_test=".")


def _gathered() -> Path:
    parent: Path = settings.DATA_DIR / "static"
    folder = parent / Path(settings.STATIC_URL).name
    with FileLock(settings.DATA_DIR / "static.lock"):
        if not folder.is_dir():
            shutil.rmtree(parent, ignore_errors=True)
            _gather(parent / "unfinished")
            (parent / "unfinished").rename(folder)
    return folder


def _gather(folder: Path) -> None:
    compressor = Compressor(quiet=True)
    for finder in get_finders():
        for name, storage in finder.list([]):
            target = folder / name
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(storage.path(name), target)
            if compressor.should_compress(name):
                list(compressor.compress(str(target)))
