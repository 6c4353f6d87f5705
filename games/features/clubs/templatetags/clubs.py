from typing import Any

from django import template

from games.extension import AnyMatch, origin_of
from games.features.clubs import membership, tables

register = template.Library()
register.simple_tag(membership.clubs_of)


@register.simple_tag
def club_at(match: AnyMatch, user_id: int | None) -> dict[str, Any]:
    """The club whose table this is, if any, and how the viewer stands with it."""
    origin = origin_of(match)
    if not isinstance(origin, tables.AtClub) or not (club := tables.club_of(match.id)):
        return {}
    may_sit = not origin.why_no_seat(match, user_id or 0)
    return {"club": club, "role": membership.role_of(club, user_id), "may_sit": may_sit}
