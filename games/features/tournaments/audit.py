"""Checks each tournament's pairings against its matches, and its places against its pairings."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import Q

from games.extension import UNSETTLED, Each, Marks, marks_of, one_by_one, only, through
from games.models import Status

from . import disqualifying, progress, tables
from .formats.look_ahead import LookAhead
from .formats.standings import entrants_left
from .formats.state import DRAW, LOSS, WIN, Format, State
from .formats.swiss import LARGEST_LOOKED_AHEAD
from .models import Entrant, Game, How, Pairing, Stage, Tournament
from .store import state_of


def _marks(marks: Marks) -> dict[int, int]:
    found = marks_of(Tournament.objects.all(), "pk") + marks_of(Game.objects.all(), "pairing__tournament")
    found += marks_of(Entrant.objects.all(), "tournament") + marks_of(Pairing.objects.all(), "tournament")
    found += through(Game.objects.values_list("pairing__tournament", "match"), marks.matches)
    # A disqualification rests on a ban and on matches elsewhere.
    in_question = disqualifying.in_question().values("tournament")
    unsettled = Tournament.objects.filter(Q(status=Stage.PLAYING) | Q(pk__in=in_question)).values_list("pk", flat=True)
    return only(Tournament.objects.all(), found) | dict.fromkeys(unsettled, UNSETTLED)


def _audit(tournament_id: int) -> list[str]:
    tournament = Tournament.objects.get(pk=tournament_id)
    # One that moved on while it was being read disagrees only with its own past.
    while (findings := list(_check(tournament))) and _has_moved_on(tournament):
        tournament.refresh_from_db()
    return [f"Tournament {tournament.code}: {finding}." for finding in findings]


audit_all = Each("tournaments", _marks, one_by_one(Tournament, _audit))


def _has_moved_on(tournament: Tournament) -> bool:
    return not Tournament.objects.filter(pk=tournament.pk, version=tournament.version).exists()


def _check(tournament: Tournament) -> Iterator[str]:
    state = state_of(tournament)
    if max(Counter((one.round, side) for one in state.meetings for side in one.sides).values(), default=0) > 1:
        yield "an entrant has two pairings in one round"
    if any(_repeats_needlessly(state, number) for number in range(2, state.round + 1)):
        yield "two entrants meet twice"
    if any(one.halves is None and one.round < state.round for one in state.meetings):
        yield "a round was paired before the one before it had ended"
    for pairing in tournament.pairings.exclude(second=None).prefetch_related("games__match__seats"):
        yield from (f"{pairing} {finding}" for finding in _check_pairing(pairing, state.format))
    # One that is due has a void match or a ban to take in.
    if not tournament.due_at:
        yield from _check_outcome(tournament, state)
    has_work = tables.lacking_a_table(tournament).exists() or (
        progress.round_is_over(tournament) and not tournament.manual
    )
    if tournament.status == Stage.PLAYING and has_work and not tournament.due_at:
        yield "it is stuck: there is work to do, but nothing is due"


def _repeats_needlessly(state: State, number: int) -> bool:
    """Only a Swiss may repeat a pairing, and only as often as this round's field made it."""
    met = {frozenset(one.sides) for one in state.meetings if one.round < number}
    meetings = [one for one in state.meetings if one.round == number]
    repeats = sum(frozenset(one.sides) in met for one in meetings if one.sides[1:])
    field = [side for one in meetings for side in one.sides]
    if not repeats or state.format != Format.SWISS or len(field) > LARGEST_LOOKED_AHEAD:
        return bool(repeats)
    unmet = tuple(
        sum(1 << index for index, other in enumerate(field) if other != one and frozenset((one, other)) not in met)
        for one in field
    )
    return LookAhead().allows(unmet, 1, repeats - 1)


def _check_outcome(tournament: Tournament, state: State) -> Iterator[str]:
    if disqualifying.wrongly_marked(disqualifying.in_question().filter(tournament=tournament)):
        yield "its disqualifications are not those that the bans and void matches give"
    if tournament.status == Stage.PLAYING and progress.round_is_over(tournament) and len(entrants_left(state)) < 2:
        yield "it goes on with fewer than two entrants"
    rows = tournament.entrants.filter(complete=True).values_list("pk", "place", "on_podium")
    stored = {pk: (place, on_podium) for pk, place, on_podium in rows}
    if tournament.status != Stage.FINISHED:
        if any(place or on_podium for place, on_podium in stored.values()):
            yield "it has given places, but has not finished"
    elif stored != progress.final_places(tournament, state):
        yield "its places are not those that its results give"
    if tournament.is_over and not tournament.has_old_rules:
        if any(one.was_played for one in state.meetings) != (tournament.status == Stage.FINISHED):
            yield "it must be cancelled if no match was played, and only then"
        if tournament.round < tournament.rounds and not tournament.cut_short:
            yield "it finished before its last round"


def _check_pairing(pairing: Pairing, format: Format) -> Iterator[str]:
    games = sorted(pairing.games.all(), key=lambda game: game.match_id)
    for game in games:
        if game.ended and game.match.status == Status.FINISHED and [game.halves, game.points] != _result_of(game):
            yield "has a result that its match does not give"
    if sum(not (format == Format.KNOCKOUT and DRAW in game.halves) for game in games) > 1:
        yield "has had two tables"
    if pairing.how == How.PLAYED:
        points = [sum(game.points[side] for game in games if game.points) for side in (0, 1)]
        if not games or [pairing.halves, pairing.points] != [games[-1].halves, points]:
            yield "is scored differently from its matches"


def _result_of(game: Game) -> list[list[int]]:
    seats = sorted(game.match.seats.all(), key=lambda seat: seat.index)[:2]
    seats = seats[::-1] if game.swapped else seats
    drawn = all(seat.place == 1 for seat in seats)
    return [[DRAW if drawn else WIN if one.place == 1 else LOSS for one in seats], [one.points or 0 for one in seats]]
