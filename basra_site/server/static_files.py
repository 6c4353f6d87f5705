"""Static files: collected and compressed once for each version, then served ahead of Django."""

import hashlib
import shutil
from importlib.metadata import version
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from servestatic import ServeStaticASGI

from basra_site.web import bundles

from . import other_versions
from .bundles import serve_bundles, store_bundles


def fingerprint(folder: Path) -> str:
    # The admin's and htmx's files change only with their packages.
    digest = hashlib.sha256("".join(map(version, ("django", "django-htmx", "rcssmin", "rjsmin"))).encode())
    # The bundles also change with the code that makes them.
    for path in sorted(Path(bundles.__file__).parent.glob("*.py")):
        digest.update(path.read_bytes())
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            digest.update(path.relative_to(folder).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:10]


def serve_static(application: Any) -> Any:
    root: Path = settings.STATIC_ROOT
    # A process that is killed while it collects leaves no marker, so the next one starts again.
    marker = other_versions.marker_of(settings.STATIC_VERSION)
    with other_versions.lock():
        if not (marker.exists() and root.is_dir()):
            marker.unlink(missing_ok=True)
            shutil.rmtree(root, ignore_errors=True)
            call_command("collectstatic", interactive=False, verbosity=0)
            store_bundles(root)
            marker.touch()
    application = other_versions.serve(application)
    return serve_bundles(ServeStaticASGI(application, root=root, prefix=settings.STATIC_URL, immutable_file_test="."))
