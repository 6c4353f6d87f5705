"""A page that was drawn before an upgrade has the old styles and scripts, so it is made to load itself again."""

from django.conf import settings
from django.urls import reverse
from django.utils.html import format_html

from .viewer import Scope


def is_stale(scope: Scope) -> bool:
    """A page gives its version, and a program gives none."""
    asked: bytes = scope.get("query_string", b"")
    return asked.startswith(b"page=") and asked != f"page={settings.STATIC_VERSION}".encode()


def reload_frame() -> str:
    """It needs only htmx, which every version's pages have."""
    return format_html(
        '<div hx-swap-oob="beforeend:body"><p hidden hx-get="{}" hx-trigger="load"></p></div>', reverse("reload")
    )
