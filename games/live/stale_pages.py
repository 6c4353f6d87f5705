"""A page that was drawn before an upgrade has the old styles and scripts, so it is made to load itself again."""

from django.conf import settings
from django.urls import reverse
from django.utils.html import format_html

from .viewer import Scope


def is_stale(scope: Scope) -> bool:
    """A page gives its version. A program gives none, and nor does a page of the first release."""
    asked = scope.get("query_string", b"")
    if asked.startswith(b"page="):
        return bool(asked != f"page={settings.STATIC_VERSION}".encode())
    return bool(dict(scope["headers"]).get(b"user-agent", b"").startswith(b"Mozilla/"))


def reload_frame() -> str:
    """It needs only htmx, which every version's pages have."""
    return format_html(
        '<div hx-swap-oob="beforeend:body"><p hidden hx-get="{}" hx-trigger="load"></p></div>', reverse("reload")
    )
