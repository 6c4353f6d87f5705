"""The portraits that a player can choose from. Each id is a symbol in static/icons/avatars.svg."""

from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.translation import pgettext_lazy

AVATARS = {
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
    "cat": pgettext_lazy("avatar", "Cat"),
    "hoopoe": pgettext_lazy("avatar", "Hoopoe"),
}


def picture(avatar: str) -> str:
    """The portrait as markup, with no background of its own. It is empty for an id that is not listed."""
    if avatar not in AVATARS:
        return ""
    return format_html(
        '<svg class="portrait" aria-hidden="true"><use href="{}#{}"/></svg>', static("icons/avatars.svg"), avatar
    )
