"""A page that was drawn before an upgrade has the old styles and scripts, so it is made to load itself again.

That waits until no process of its version is left. Until then it could be drawn by one again, and so on for ever.
"""

from typing import Protocol

from django.conf import settings
from django.urls import reverse
from django.utils.html import format_html

from games.models import Process

from .database import in_database
from .viewer import Scope


class Page(Protocol):
    scope: Scope
    is_open: bool

    async def push(self, html: str) -> None: ...


# The sockets of pages of other versions, with each one's version.
_waiting: dict[Page, str] = {}


async def admit(socket: Page) -> None:
    """A page gives its version, and a program gives none."""
    name, _, version = socket.scope.get("query_string", b"").decode("latin-1").partition("=")
    if name != "page" or version == settings.STATIC_VERSION or not socket.is_open:
        return
    if settings.REDIS_URL:
        _waiting[socket] = version
    else:
        # There is no other process.
        await socket.push(reload_frame())


def forget(socket: Page) -> None:
    _waiting.pop(socket, None)


async def reload_those_left_behind() -> None:
    if waiting := list(_waiting.items()):
        running = await in_database(_running_versions)
        for socket, version in waiting:
            if version not in running:
                forget(socket)
                await socket.push(reload_frame())


def _running_versions() -> set[str]:
    return set(Process.objects.values_list("page_version", flat=True))


def reload_frame() -> str:
    """It needs only htmx, which every version's pages have."""
    return format_html(
        '<div hx-swap-oob="beforeend:body"><p hidden hx-get="{}" hx-trigger="load"></p></div>', reverse("reload")
    )
