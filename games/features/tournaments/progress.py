"""Moves a tournament on. Every step checks again under the lock, so any number of processes may try the same one."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import compress
from typing import NamedTuple

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone

from basra_site.web.polls import Poll
from games.extension import regulars_on_offer
from games.features.clubs.models import INSIDE

from . import disqualifying, tables, typed_names
from .formats.pairing import next_round
from .formats.standings import entrants_left, podium, standings
from .formats.state import DRAW, LOSS, WIN, Format, Meeting, State
from .models import UNFINISHED, Entrant, Game, How, Pairing, Stage, Tournament
from .store import changing, removing, state_of, suspended, void_pairings

BETWEEN_ROUNDS = timedelta(seconds=30)
# Few enough that no move waits long behind one step.
TABLES_A_STEP = 4
# A larger Swiss is paired in a worker.
LARGEST_PAIRED_AT_ONCE = 32
MOST_STEPS_IN_A_REQUEST = 10


class Outcome(NamedTuple):
    has_more: bool
    # A round for a worker to pair, whose result goes to `store_round`.
    to_pair: State | None = None


@Poll
def _due(now: datetime) -> QuerySet[Tournament, tuple[int]]:
    uncounted = Game.objects.filter(counted=False, ended=True).values_list("pairing__tournament")
    return Tournament.objects.filter(due_at__lte=now).order_by().values_list("pk").union(uncounted)


def due(now: datetime) -> list[int]:
    return [pk for (pk,) in _due(now)]


def carry_on(tournament_id: int, now: datetime | None = None) -> None:
    """After a request has changed it, do what is quick, so that the next page shows it. The server does the rest."""
    for _ in range(MOST_STEPS_IN_A_REQUEST):
        if not step(tournament_id, now or timezone.now()).has_more:
            return


def step(tournament_id: int, now: datetime) -> Outcome:
    to_pair = None
    with changing(tournament_id) as tournament:
        settle(tournament, now)
        if tournament.next_round_at and tournament.next_round_at <= now:
            state = state_of(tournament)
            if state.format == Format.SWISS and len(state.seeds) > LARGEST_PAIRED_AT_ONCE:
                to_pair = state
            else:
                _begin_round(tournament, next_round(state), now)
        lacking = list(tables.lacking_a_table(tournament)[: TABLES_A_STEP + 1])
        for pairing in lacking[:TABLES_A_STEP]:
            tables.open_table(tournament, pairing, now)
        needless = tables.needless_tables(tournament)
        has_more = len(lacking) > TABLES_A_STEP or bool(needless)
        tournament.due_at = now if has_more else tournament.next_round_at
    for match_id in needless[:TABLES_A_STEP]:
        tables.close_table(match_id, now)
    return Outcome(has_more and not to_pair, to_pair)


def store_round(tournament_id: int, paired: State, meetings: Sequence[Meeting], now: datetime) -> None:
    """Does nothing if the tournament has changed since it was read, or another process has got there first."""
    with changing(tournament_id) as tournament:
        if tournament.next_round_at and state_of(tournament) == paired:
            _begin_round(tournament, meetings, now)


def _begin_round(tournament: Tournament, meetings: Sequence[Meeting], now: datetime) -> None:
    tournament.next_round_at, tournament.due_at = None, now
    if not meetings:
        _cut_short(tournament, now)
        return
    tournament.round += 1
    Pairing.objects.bulk_create(
        Pairing(
            tournament=tournament,
            round=one.round,
            slot=one.slot,
            first_id=one.sides[0],
            second_id=one.sides[1] if one.sides[1:] else None,
            halves=list(one.halves or ()),
            how="" if not one.halves else How.FORFEIT if one.sides[1:] else How.BYE,
            came=[False, False] if one.missed else [],
        )
        for one in meetings
    )
    _see_if_round_is_over(tournament, now)


def settle(tournament: Tournament, now: datetime) -> None:
    """Take in what has happened elsewhere: matches that ended or were voided, and closed accounts or memberships."""
    for game in Game.objects.filter(pairing__tournament=tournament, counted=False, ended=True).select_related(
        "pairing"
    ):
        if not game.pairing.how and tournament.status == Stage.PLAYING:
            _count(tournament, game)
        Game.objects.filter(pk=game.pk).update(counted=True)
    disqualifying.mark(tournament)
    if tournament.status in UNFINISHED:
        typed_names.release_leavers(tournament)
        removing.send(_no_longer_eligible(tournament))
    if tournament.status == Stage.OPEN:
        _no_longer_eligible(tournament).delete()
    elif tournament.status == Stage.PLAYING:
        _no_longer_eligible(tournament).update(withdrawn=True, removed=True)
        _forfeit_for_leavers(tournament)
        _see_if_round_is_over(tournament, now)
    elif tournament.is_over:
        finish(tournament, now)


def _no_longer_eligible(tournament: Tournament) -> QuerySet[Entrant]:
    """A banned player is only suspended, since any ban may end."""
    gone = Q(user__deleted_at__isnull=False) | Q(partner__deleted_at__isnull=False)
    if tournament.cup_day:
        gone |= ~Q(regular__in=["", *(one.id for one in regulars_on_offer())])
    if tournament.club:
        members = tournament.club.members.filter(role__in=INSIDE).values("user")
        gone |= Q(user__isnull=False) & ~Q(user__in=members) | Q(partner__isnull=False) & ~Q(partner__in=members)
    return tournament.entrants.filter(gone, removed=False)


def _count(tournament: Tournament, game: Game) -> None:
    pairing = game.pairing
    if not game.points:
        forfeit(pairing, game.halves, game.came, list(compress(pairing.meeting.sides, game.excused)))
        return
    before = pairing.meeting
    if any(game.idle):
        Entrant.objects.filter(pk__in=list(compress(before.sides, game.idle))).update(withdrawn=True)
    pairing.points = [sum(both) for both in zip(before.points, game.points, strict=True)]
    pairing.leads = [before.leads[0] + (not game.swapped), before.leads[1] + game.swapped]
    if not (tournament.format == Format.KNOCKOUT and DRAW in game.halves):
        pairing.halves, pairing.how = game.halves, How.PLAYED
    pairing.save()


def forfeit(pairing: Pairing, halves: Sequence[int], came: Sequence[bool], excused: Sequence[int] = ()) -> None:
    """Whoever scores nothing was absent, and is withdrawn unless they are excused or suspended."""
    pairing.halves, pairing.how, pairing.came = list(halves), How.FORFEIT, list(came)
    pairing.save()
    absent = [side for side, score in zip(pairing.meeting.sides, halves, strict=True) if score == LOSS]
    Entrant.objects.filter(pk__in=set(absent) - set(excused) - suspended(pairing.tournament_id)).update(withdrawn=True)


def _forfeit_for_leavers(tournament: Tournament) -> None:
    """Someone removed or suspended loses at once. Someone who withdrew finishes a match that has been dealt."""
    banned = suspended(tournament.pk)
    has_leaver = Q(first__withdrawn=True) | Q(second__withdrawn=True) | Q(first__in=banned) | Q(second__in=banned)
    for pairing in tournament.pairings.filter(has_leaver, how="").select_related("first", "second"):
        is_dealt = pairing.games.filter(counted=False, match__started_at__isnull=False).exists()
        losing = [side.removed or side.pk in banned or (side.withdrawn and not is_dealt) for side in pairing.sides]
        if any(losing):
            waiting = tables.sides_waiting(pairing)
            came = [is_dealt or (is_there and not loses) for is_there, loses in zip(waiting, losing, strict=True)]
            forfeit(pairing, [LOSS if loses else WIN for loses in losing], came, list(banned))


def round_is_over(tournament: Tournament) -> bool:
    """A bracket also waits for the organiser to say who goes on from a void match."""
    if tournament.format == Format.KNOCKOUT and void_pairings(tournament).filter(round=tournament.round).exists():
        return False
    return not tournament.pairings.filter(round=tournament.round, how="").exists()


def _see_if_round_is_over(tournament: Tournament, now: datetime) -> None:
    if not round_is_over(tournament):
        tournament.next_round_at = None
        return
    if tournament.round == tournament.rounds:
        finish(tournament, now)
    elif len(entrants_left(state_of(tournament))) < 2:
        _cut_short(tournament, now)
    elif not (tournament.manual or tournament.next_round_at):
        tournament.next_round_at = tournament.due_at = now + settings.TEMPO * BETWEEN_ROUNDS


def _cut_short(tournament: Tournament, now: datetime) -> None:
    if tournament.format == Format.KNOCKOUT and entrants_left(state_of(tournament)):
        # Or a ban that is lifted would leave two winners.
        tournament.entrants.filter(disqualified=True).update(withdrawn=True)
    tournament.cut_short = True
    finish(tournament, now)


def finish(tournament: Tournament, now: datetime) -> None:
    """Also stores the places again after a correction. One in which no match was played is cancelled."""
    tournament.status, tournament.next_round_at, tournament.ended_at = Stage.FINISHED, None, tournament.ended_at or now
    state = state_of(tournament)
    if not (tournament.has_old_rules or any(one.was_played for one in state.meetings)):
        tournament.status, tournament.cut_short = Stage.CANCELLED, True
        tournament.entrants.update(place=None, on_podium=False)
        return
    entrants = [
        Entrant(pk=pk, place=place, on_podium=on) for pk, (place, on) in final_places(tournament, state).items()
    ]
    Entrant.objects.bulk_update(entrants, ["place", "on_podium"])


def final_places(tournament: Tournament, state: State) -> dict[int, tuple[int, bool]]:
    """Each entrant's place, and whether they are on the podium."""
    honoured = podium(state) - set(tournament.entrants.filter(removed=True).values_list("pk", flat=True))
    return {row.entrant: (row.place, row.entrant in honoured) for row in standings(state)}


def reopen(tournament: Tournament) -> None:
    """After a correction. The next step ends it again, or sets the time of the next round."""
    tournament.status, tournament.cut_short = Stage.PLAYING, False
    tournament.next_round_at = tournament.ended_at = None
    tournament.entrants.update(place=None, on_podium=False)
