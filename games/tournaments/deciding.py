"""An organiser's result for a pairing, and its correction."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.utils import timezone

from accounts.models import User
from games.clubs import results
from games.clubs.models import Result
from games.engine.errors import N_
from games.services.refusals import RefusedError

from . import progress
from .access import check_runs
from .formats.pairing import in_leading_order, leads_of
from .formats.state import DRAW, LOSS, WIN, Format
from .models import Entrant, How, Pairing, Stage, Tournament
from .store import changing, state_of


class Decision(NamedTuple):
    halves: list[int]
    # Empty for a forfeit.
    points: list[int]

    @classmethod
    def by_points(cls, first: int, second: int) -> "Decision":
        return cls([DRAW, DRAW] if first == second else [WIN, LOSS] if first > second else [LOSS, WIN], [first, second])

    @classmethod
    def by_absence(cls, absent: Sequence[bool]) -> "Decision":
        return cls([LOSS if is_absent else WIN for is_absent in absent], [])


def decide(tournament_id: int, organiser: User, pairing_id: int, token: str | None, decision: Decision) -> None:
    now = timezone.now()
    with changing(tournament_id) as tournament:
        check_runs(tournament, organiser.pk)
        progress.settle(tournament, now)
        pairing = tournament.pairings.filter(pk=pairing_id).first()
        if tournament.status == Stage.CANCELLED:
            raise RefusedError(N_("this tournament is over"))
        if not pairing or token not in (None, pairing.token):
            raise RefusedError(N_("a correction has changed this pairing; open it again"))
        if tournament.format == Format.KNOCKOUT and DRAW in decision.halves:
            raise RefusedError(N_("a knockout needs a winner; play another round and enter the totals"))
        was_winner = pairing.meeting.winner
        follows = _clear_what_follows(tournament, pairing, now) if pairing.halves not in ([], decision.halves) else None
        _store(tournament, pairing, decision, now)
        if follows:
            _replace_side(tournament, follows, was_winner, pairing.meeting.winner)
        if tournament.status == Stage.FINISHED:
            progress.finish(tournament, now)
        tournament.due_at = now
    progress.carry_on(tournament_id)


def _too_late() -> RefusedError:
    return RefusedError(N_("later play depends on this result, so it can no longer be changed"))


def _clear_what_follows(tournament: Tournament, pairing: Pairing, now: datetime) -> Pairing | None:
    """Undoes a Swiss round that nobody has a result in. In a knockout, gives the pairing that the winner went on to."""
    if tournament.format == Format.ROUND_ROBIN or pairing.round == tournament.round:
        return None
    later = tournament.pairings.filter(round__gt=pairing.round)
    if not tournament.real_cards or pairing.round + 1 < tournament.round:
        raise _too_late()
    if tournament.format == Format.KNOCKOUT:
        follows = later.filter(slot=pairing.slot // 2, how__in=("", How.BYE)).first()
        if not follows or tournament.status != Stage.PLAYING or (follows.how and pairing.meeting.winner):
            raise _too_late()
        return follows
    if later.filter(how=How.TYPED).exists() or tournament.status != Stage.PLAYING:
        raise _too_late()
    later.delete()
    tournament.round, tournament.next_round_at = pairing.round, now
    return None


def _store(tournament: Tournament, pairing: Pairing, decision: Decision, now: datetime) -> None:
    if pairing.how == How.FORFEIT:
        # They were here after all.
        absent = [side for side, score in zip(pairing.meeting.sides, pairing.halves, strict=True) if score == LOSS]
        Entrant.objects.filter(pk__in=absent, removed=False).update(withdrawn=False)
    pairing.points, pairing.leads = decision.points, (pairing.leads or [1, 0]) if decision.points else []
    if decision.points:
        pairing.halves, pairing.how = decision.halves, How.TYPED
        pairing.save()
    else:
        progress.forfeit(pairing, decision.halves)
    if tournament.club and tournament.real_cards:
        source = f"pairing:{pairing.pk}"
        if decision.points:
            sides = [
                results.Side(_people_of(side), total)
                for side, total in zip(pairing.sides, decision.points, strict=True)
            ]
            results.store_typed(tournament.club, source, sides, now, counts=True)
        else:
            Result.objects.filter(club=tournament.club, source=source).delete()


def _people_of(entrant: Entrant) -> list[str]:
    accounts = [one.username for one in (entrant.user, entrant.partner) if one]
    return accounts or [name.strip() for name in entrant.name.split("+", 1) if name.strip()]


def _replace_side(tournament: Tournament, pairing: Pairing, old: int | None, new: int | None) -> None:
    state = state_of(tournament)
    sides = [side for side in (*pairing.meeting.sides, new) if side and side != old]
    if len(sides) == 1:
        pairing.first_id, pairing.second_id, pairing.halves, pairing.how = sides[0], None, [WIN], How.BYE
    else:
        pairing.first_id, pairing.second_id = in_leading_order(sides, state.seeds, leads_of(state))
        pairing.halves, pairing.how, tournament.next_round_at = [], "", None
    pairing.save()
