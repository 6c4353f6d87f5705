"""Decides which matches a profile shows to others.

A match is public for good if it was listed, or rated under `public_if_rated`. Any other rated match is public only
while its origin says so, which is asked afresh for each page and never stored.
"""

from django.db.models import Exists, OuterRef, Q

from games.models import Match, Seat

from .origins import all_origins

# A link-only table's address stays private until its match has ended.
_RATED = Q(match__rated=True, ended_at__isnull=False)


def is_public_for_good(match: Match) -> bool:
    return match.listed or (match.rated and match.public_if_rated)


def public_for_now() -> Q:
    """Of seats, as are the conditions below."""
    shown = Q(pk__in=[])
    for origin in all_origins():
        if (condition := origin.shows_rated(OuterRef("match"))) is not None:
            shown |= Q(condition, match__origin=origin.name)
    return _RATED & Q(match__listed=False, match__public_if_rated=False) & shown


def shown_to(viewer_id: int | None) -> Q:
    """Public matches, and the viewer's own."""
    public = Q(match__listed=True) | _RATED & Q(match__public_if_rated=True) | public_for_now()
    if viewer_id is None:
        return public
    return public | Q(Exists(Seat.objects.filter(match=OuterRef("match"), user=viewer_id)))
