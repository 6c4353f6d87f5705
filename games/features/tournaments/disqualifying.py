"""Who is disqualified: banned for good, with their matches voided. It ends if the ban is lifted or given an end."""

from collections.abc import Collection

from django.db.models import Max, Min, Q, QuerySet

from games.extension import closed_for_now, counted_seats, not_void
from games.models import Seat

from .models import Entrant, Game, Stage, Tournament


def in_question() -> QuerySet[Entrant]:
    """Those who are disqualified, or could be."""
    closed = Q(user__is_active=False, user__deleted_at=None) | Q(partner__is_active=False, partner__deleted_at=None)
    return Entrant.objects.filter(closed | Q(disqualified=True), complete=True).exclude(tournament__status=Stage.OPEN)


def wrongly_marked(entrants: QuerySet[Entrant]) -> list[Entrant]:
    """Of some that are `in_question`."""
    found = entrants.select_related("user", "partner", "tournament")
    return [one for one in found if one.disqualified != _is_disqualified(one)]


def mark(tournament: Tournament) -> None:
    """It is locked."""
    for entrant in wrongly_marked(in_question().filter(tournament=tournament)):
        Entrant.objects.filter(pk=entrant.pk).update(disqualified=not entrant.disqualified)


def _is_disqualified(entrant: Entrant) -> bool:
    accounts = [one for one in (entrant.user, entrant.partner) if one]
    # Deleting an account erases its ban, and must not give the cup back.
    if entrant.disqualified and any(one.deleted_at for one in accounts):
        return True
    closed = [one.pk for one in accounts if not (one.is_active or one.deleted_at)]
    return any(_were_voided(user_id, entrant.tournament) for user_id in _for_good(closed))


def _for_good(closed: Collection[int]) -> set[int]:
    return set(closed) - set(closed_for_now.ask(closed)) if closed else set()


def _were_voided(user_id: int, tournament: Tournament) -> bool:
    """All their rated matches, or all that they played here. A cheat's victim has void matches too, but not only."""
    seats = Seat.objects.filter(user=user_id, rated=True)
    voided_at = seats.aggregate(last=Max("match__voided_at"))["last"]
    if not voided_at:
        return False
    standing_since = seats.filter(counted_seats()).aggregate(first=Min("ended_at"))["first"]
    # A match may end after the rest were voided, as one does that the ban itself resigns.
    if not standing_since or tournament.created_at <= voided_at <= standing_since:
        return True
    here = seats.filter(match__in=Game.objects.filter(pairing__tournament=tournament).values("match"))
    return here.exclude(not_void("match__")).exists() and not here.filter(counted_seats()).exists()
