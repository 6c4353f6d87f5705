"""An organiser's result for a pairing, and its correction."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from basra_site.web import stale
from games.engine.errors import N_
from games.extension import RefusedError, not_void
from games.features.clubs import results
from games.features.clubs.models import Result

from . import progress, typed_names
from .access import check_runs
from .formats.pairing import in_leading_order, leads_of
from .formats.standings import entrants_left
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


def decide(
    tournament_id: int, organiser: User, pairing_id: int, token: str | None, decision: Decision, seen: str | None = None
) -> None:
    now = timezone.now()
    with changing(tournament_id) as tournament:
        check_runs(tournament, organiser.pk)
        progress.settle(tournament, now)
        pairing = tournament.pairings.filter(pk=pairing_id).first()
        if not tournament.takes_results:
            raise RefusedError(N_("this tournament is over"))
        if not pairing or token not in (None, pairing.token):
            raise RefusedError(N_("a correction has changed this pairing; open it again"))
        # The same result again, from a pad that missed the answer or a second organiser, overwrites nothing.
        if not decision.points or decision != (pairing.halves, pairing.points):
            stale.check(seen, pairing.halves, pairing.points)
        if tournament.format == Format.KNOCKOUT and DRAW in decision.halves:
            raise RefusedError(N_("a knockout needs a winner; play another round and enter the totals"))
        changes_winner = pairing.halves not in ([], decision.halves)
        _store(tournament, pairing, decision, now)
        if changes_winner and tournament.format == Format.KNOCKOUT:
            _change_winner(tournament, pairing)
        elif tournament.cut_short and pairing.round == tournament.round and _can_go_on(tournament):
            progress.reopen(tournament)
        if tournament.is_over:
            progress.finish(tournament, now)
        tournament.due_at = now
    progress.carry_on(tournament_id)


def _can_go_on(tournament: Tournament) -> bool:
    return tournament.round < tournament.rounds and len(entrants_left(state_of(tournament))) > 1


class _TooLateError(RefusedError):
    def __init__(self) -> None:
        super().__init__(N_("later play depends on this result, so it can no longer be changed"))


def is_in_dispute(pairing: Pairing) -> bool:
    """Its match is void, or a side is disqualified. Even a knockout takes any result for it, at any time."""
    return any(side.disqualified for side in pairing.sides) or pairing.games.exclude(not_void("match__")).exists()


def _change_winner(tournament: Tournament, corrected: Pairing) -> None:
    try:
        if corrected.round < tournament.round and not tournament.real_cards:
            raise _TooLateError
        with transaction.atomic():
            _redraw_bracket(tournament, corrected)
    except _TooLateError:
        if not is_in_dispute(corrected):
            raise


def _redraw_bracket(tournament: Tournament, corrected: Pairing) -> None:
    """Follows the winner's way up the bracket, through any byes, to a pairing that has no result."""
    slot = corrected.slot
    for number in range(corrected.round + 1, tournament.round + 1):
        state, slot = state_of(tournament), slot // 2
        winners = [one.winner for one in state.meetings if (one.round, one.slot // 2) == (number - 1, slot)]
        going_on = [side for side in winners if side and side not in state.withdrawn]
        sides = in_leading_order(going_on, state.seeds, leads_of(state))
        place = tournament.pairings.filter(round=number, slot=slot)
        if place.exclude(how__in=("", How.BYE)).exists() or (len(sides) == 2 and number < tournament.round):
            raise _TooLateError
        if not sides:
            place.delete()
            continue
        bye = {"second": None, "halves": [WIN], "how": How.BYE}
        columns = {"second_id": sides[1], "halves": [], "how": ""} if sides[1:] else bye
        tournament.pairings.update_or_create(round=number, slot=slot, defaults={"first_id": sides[0], **columns})
    progress.reopen(tournament)


def _take_back_absence(tournament: Tournament, pairing: Pairing, decision: Decision) -> None:
    """They were here after all. One who has come to a match since, and is withdrawn, is so for another reason."""
    later = tournament.pairings.filter(round__gt=pairing.round)
    came_since = {side for one in later for side in one.meeting.came}
    halves = zip(pairing.meeting.sides, pairing.halves, decision.halves, strict=True)
    back = {side for side, was, now in halves if was == LOSS and (decision.points or now == WIN)} - came_since
    Entrant.objects.filter(pk__in=back, removed=False).update(withdrawn=False)
    if tournament.format == Format.ROUND_ROBIN and tournament.status == Stage.PLAYING:
        lost_since = Q(first__in=back, halves__0=LOSS) | Q(second__in=back, halves__1=LOSS)
        now_due = later.filter(lost_since, round=tournament.round, how=How.FORFEIT, games=None)
        if now_due.update(halves=[], how="", came=[]):
            tournament.next_round_at = None


def _store(tournament: Tournament, pairing: Pairing, decision: Decision, now: datetime) -> None:
    if pairing.how == How.FORFEIT:
        _take_back_absence(tournament, pairing, decision)
    pairing.points, pairing.leads = decision.points, (pairing.leads or [1, 0]) if decision.points else []
    if decision.points:
        pairing.halves, pairing.how, pairing.came = decision.halves, How.TYPED, []
        pairing.save()
    else:
        # Later pairings stand, so an absence from an earlier round withdraws nobody.
        is_past = pairing.round < tournament.round and tournament.format != Format.KNOCKOUT
        came = [own == WIN for own in decision.halves]
        progress.forfeit(pairing, decision.halves, came, excused=pairing.meeting.sides if is_past else ())
    if tournament.club and tournament.real_cards:
        source = f"pairing:{pairing.pk}"
        if decision.points:
            sides = [
                results.Side(typed_names.names_in(tournament, side), total, [] if side.name else side.user_ids)
                for side, total in zip(pairing.sides, decision.points, strict=True)
            ]
            results.store_typed(tournament.club, source, sides, now, counts=True)
        else:
            Result.objects.filter(club=tournament.club, source=source).delete()
