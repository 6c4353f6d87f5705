"""Has a tournament looked at again when one of its matches is voided. `state_of` leaves the match out."""

from django.db.models import Q

from games.extension import Voided
from games.models import Seat

from . import account_changes, disqualifying, progress
from .models import Game, Tournament


def _tournaments_of(voided: Voided) -> list[int]:
    return sorted(set(Game.objects.filter(match__in=voided.match_ids).values_list("pairing__tournament", flat=True)))


def mark_due(voided: Voided) -> None:
    """In the voiding's own transaction, so that the server still gets to it after a crash."""
    for tournament_id in _tournaments_of(voided):
        Tournament.objects.filter(pk=tournament_id).update(due_at=voided.now)


def move_on(voided: Voided) -> None:
    for tournament_id in _tournaments_of(voided):
        progress.carry_on(tournament_id)
    # A disqualification also reaches tournaments whose own matches were not rated.
    players = Seat.objects.filter(match__in=voided.match_ids).values("user")
    account_changes.follow_disqualifications(
        disqualifying.in_question().filter(Q(user__in=players) | Q(partner__in=players))
    )
