"""What the form of a note needs."""

from django import template

from basra_site.web import stale
from games.models import Star
from games.services.matches.stars import LONGEST_NOTE

register = template.Library()


@register.filter
def stamp(star: Star) -> str:
    """Not `{% seen %}`, which would repeat the old stamp in the answer to a save."""
    return stale.stamp(star.starred, star.note)


@register.simple_tag
def longest_note() -> int:
    return LONGEST_NOTE
