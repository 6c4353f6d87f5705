"""The portraits that a player can choose from. Each id is a symbol in static/icons/avatars.svg."""

import zlib

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import pgettext_lazy

from basra_site.web.bundles import drawings

_PEOPLE = {
    "tarboosh": pgettext_lazy("avatar", "Tarboosh"),
    "hijab": pgettext_lazy("avatar", "Hijab"),
    "keffiyeh": pgettext_lazy("avatar", "Keffiyeh"),
    "jasmine": pgettext_lazy("avatar", "Jasmine"),
    "turban": pgettext_lazy("avatar", "Turban"),
    "coins": pgettext_lazy("avatar", "Gold coins"),
    "sailor": pgettext_lazy("avatar", "Sailor"),
    "curls": pgettext_lazy("avatar", "Curls"),
    "grandfather": pgettext_lazy("avatar", "Grandfather"),
    "grandmother": pgettext_lazy("avatar", "Grandmother"),
}
# Only these are handed out, since the site knows nobody's gender, age or faith.
_FOR_ANYONE = {
    "cat": pgettext_lazy("avatar", "Cat"),
    "hoopoe": pgettext_lazy("avatar", "Hoopoe"),
    "falcon": pgettext_lazy("avatar", "Falcon"),
    "gazelle": pgettext_lazy("avatar", "Gazelle"),
    "fennec": pgettext_lazy("avatar", "Fennec"),
    "horse": pgettext_lazy("avatar", "Horse"),
    "fish": pgettext_lazy("avatar", "Fish"),
    "sun": pgettext_lazy("avatar", "Sun"),
    "moon": pgettext_lazy("avatar", "Moon"),
    "lantern": pgettext_lazy("avatar", "Lantern"),
    "dallah": pgettext_lazy("avatar", "Coffee pot"),
    "pomegranate": pgettext_lazy("avatar", "Pomegranate"),
}
AVATARS = _PEOPLE | _FOR_ANYONE
# How many backgrounds components.css has. They tell apart two people with one picture.
TINTS = 7


def first_avatar(username: str) -> str:
    return list(_FOR_ANYONE)[zlib.crc32(username.encode()) % len(_FOR_ANYONE)]


def portrait(avatar: str, user_id: int, name: str) -> SafeString:
    """A person's picture, or their name's initial if they have none. A deleted account, with no name, is left blank."""
    if not name:
        return SafeString('<span class="portrait" aria-hidden="true"></span>')
    opening = format_html('<span class="portrait tint-{}" aria-hidden="true"', user_id % TINTS)
    if avatar in AVATARS:
        return format_html(
            '{}><svg><use href="{}"/></svg></span>', opening, drawings.address_of(drawings.AVATARS, avatar)
        )
    # The stylesheet draws it, so that it is not copied with the name beside it.
    return format_html('{} data-initial="{}"></span>', opening, name[0].upper())
