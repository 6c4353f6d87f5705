"""Where hints are on offer, and which turns had one."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef, Q

from games.models import Match, Seat

from .loading import locked
from .origins import all_origins, known_origin
from .table import Table, TableInfo


def are_on_offer(match: Match | TableInfo, people: int) -> bool:
    """Only when everyone else is a bot, and the match is unrated."""
    is_alone = people == 1 and not match.rated
    return is_alone and match.rules.preset.is_basra and not known_origin(match.origin).why_no_hints


def are_unmarked(match: Match, seats: Iterable[Seat]) -> bool:
    """Whether any move may have had a hint, since the match was dealt before they were noted."""
    return match.hinted is None and are_on_offer(match, sum(seat.user_id is not None for seat in seats))


def marked_seats() -> Q:
    """The people's seats in those matches of Basra for which `are_unmarked` is false."""
    others = Seat.objects.filter(match=OuterRef("match"), user__isnull=False).exclude(pk=OuterRef("pk"))
    without = [origin.name for origin in all_origins() if origin.why_no_hints]
    return Q(match__hinted__isnull=False) | Q(match__rated=True) | Q(match__origin__in=without) | Q(Exists(others))


def note(asked_at: Table) -> bool:
    """Call it before the hint is shown, and show none unless the turn is still to be played.

    The move itself then needs to know nothing, whichever process takes it.
    """
    with locked(asked_at.id, asked_at) as table:
        if table.ply != asked_at.ply or table.info.has_ended:
            return False
        stored = Match.objects.filter(pk=table.id)
        hinted = stored.values_list("hinted", flat=True).get()
        if hinted is not None and table.ply not in hinted:
            stored.update(hinted=[*hinted, table.ply])
    return True
