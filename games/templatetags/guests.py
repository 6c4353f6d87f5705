from django import template

from accounts.models import User
from games.views.players.rows import Row, latest_rows

register = template.Library()

LATEST_SHOWN = 10


@register.simple_tag
def latest_matches(guest: User) -> list[Row]:
    return latest_rows(guest, LATEST_SHOWN)
