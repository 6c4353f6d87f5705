"""The face of anyone who plays. Templates have it as the filter `portrait`, as wide as the CSS variable --portrait."""

from functools import cache
from typing import Protocol

from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts import avatars
from accounts.models import User, shown_name
from basra_site.web.bundles import drawings
from games.bots.regulars import REGULARS
from games.models import Seat


class Person(Protocol):
    """A sitter, or a row of a list. A deleted account has neither name."""

    @property
    def user_id(self) -> int | None: ...
    @property
    def avatar(self) -> str: ...
    @property
    def username(self) -> str: ...


def portrait(who: User | Seat | Person | str) -> SafeString:
    """A string is a bot's level or a regular's id. It makes no query, provided that a seat comes with its user."""
    if isinstance(who, str):
        return _bot(who)
    if bot := getattr(who, "bot", ""):
        return _bot(bot)
    if isinstance(who, Seat):
        return who.user.portrait if who.user else SafeString("")
    if isinstance(who, User):
        return who.portrait
    guest_name = getattr(who, "guest_name", "")
    name = shown_name("", guest_name) if guest_name else who.username
    return avatars.portrait(who.avatar, who.user_id or 0, name)


@cache
def _bot(level: str) -> SafeString:
    """A regular wears the robot as a small mark. Each has a file of its own, so a page loads only those it shows."""
    robot = format_html('<svg class="robot"><use href="{}"/></svg>', drawings.address_of(drawings.ICONS, "bot"))
    if level not in REGULARS:
        return format_html('<span class="portrait is-bot" aria-hidden="true">{}</span>', robot)
    return format_html(
        '<span class="portrait is-regular" aria-hidden="true"><svg><use href="{}#face"/></svg>{}</span>',
        static(f"regulars/{level}.svg"),
        robot,
    )
