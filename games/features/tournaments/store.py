"""Locking a tournament, and reading it as plain values."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from basra_site.web.hooks import Hook
from games.extension import Event, not_void, publish

from .formats.state import Format, State
from .models import Entrant, Game, How, Pairing, Tournament


@dataclass(frozen=True, slots=True)
class TournamentChanged(Event):
    pass


class Change(NamedTuple):
    tournament: Tournament
    stage_before: str


# Sent at the end of every change that holds the tournament's lock.
tournament_saved = Hook[Change]()
# Sent just before these entrants are taken out against their will, or that is undone.
removing, letting_back = Hook[QuerySet[Entrant]](), Hook[QuerySet[Entrant]]()


def topic_of(code: str) -> str:
    return f"tournament:{code}"


@contextmanager
def changing(tournament_id: int) -> Iterator[Tournament]:
    """Locks it, and afterwards saves it under a new version. Nothing inside may lock a match that already exists."""
    with transaction.atomic():
        tournament = Tournament.objects.select_for_update(no_key=True).get(pk=tournament_id)
        stage_before = tournament.status
        yield tournament
        tournament.version += 1
        tournament.save()
        tournament_saved.send(Change(tournament, stage_before))
        publish(topic_of(tournament.code), TournamentChanged())


def seeded(tournament: Tournament) -> QuerySet[Entrant]:
    return tournament.entrants.filter(complete=True).order_by("-rating", "pk")


def suspended(tournament_id: int) -> set[int]:
    """The entrants who have a closed account. It is never stored, so a ban that has ended leaves nothing to undo."""
    closed = Q(user__is_active=False) | Q(partner__is_active=False)
    return set(Entrant.objects.filter(closed, tournament=tournament_id).values_list("pk", flat=True))


def void_pairings(tournament: Tournament) -> QuerySet[Pairing]:
    """Those that a void match decided, until an organiser enters a result or a side is disqualified."""
    later = Game.objects.filter(pairing=OuterRef("pairing"), match__gt=OuterRef("match"))
    deciding = Game.objects.filter(~not_void("match__"), ~Exists(later), pairing=OuterRef("pk"))
    return tournament.pairings.filter(
        Exists(deciding), how=How.PLAYED, first__disqualified=False, second__disqualified=False
    )


def state_of(tournament: Tournament, pairings: Iterable[Pairing] | None = None) -> State:
    """Give all its pairings, in order, if they have been read already."""
    entrants = list(seeded(tournament).values_list("pk", "withdrawn", "disqualified"))
    pairings = tournament.pairings.order_by("round", "slot") if pairings is None else pairings
    void = set(void_pairings(tournament).values_list("pk", flat=True))
    return State(
        Format(tournament.format),
        tournament.rounds,
        tournament.round,
        tuple(pk for pk, _, _ in entrants),
        frozenset(pk for pk, withdrawn, _ in entrants if withdrawn),
        tuple(pairing.meeting.voided() if pairing.pk in void else pairing.meeting for pairing in pairings),
        frozenset(suspended(tournament.pk)),
        frozenset(pk for pk, _, disqualified in entrants if disqualified),
        is_over=tournament.is_over,
        has_old_rules=tournament.has_old_rules,
    ).after_disqualifying()
