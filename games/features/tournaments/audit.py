"""Checks each tournament's pairings against its matches, and its places against its pairings."""

from collections import Counter
from collections.abc import Iterator

from games.models import Status

from . import progress, tables
from .formats.standings import standings
from .formats.state import DRAW, LOSS, WIN, Format
from .models import Game, How, Pairing, Stage, Tournament
from .store import state_of


def audit_all() -> Iterator[str]:
    for tournament in Tournament.objects.order_by("pk"):
        # One that moved on while it was being read disagrees only with its own past.
        while (findings := list(_check(tournament))) and _has_moved_on(tournament):
            tournament.refresh_from_db()
        yield from (f"Tournament {tournament.code}: {finding}." for finding in findings)


def _has_moved_on(tournament: Tournament) -> bool:
    return not Tournament.objects.filter(pk=tournament.pk, version=tournament.version).exists()


def _check(tournament: Tournament) -> Iterator[str]:
    state = state_of(tournament)
    if max(Counter((one.round, side) for one in state.meetings for side in one.sides).values(), default=0) > 1:
        yield "an entrant has two pairings in one round"
    pairs = [frozenset(one.sides) for one in state.meetings if len(one.sides) == 2]
    if len(set(pairs)) < len(pairs):
        yield "two entrants meet twice"
    if any(one.halves is None and one.round < state.round for one in state.meetings):
        yield "a round was paired before the one before it had ended"
    for pairing in tournament.pairings.exclude(second=None).prefetch_related("games__match__seats"):
        yield from (f"{pairing} {finding}" for finding in _check_pairing(pairing, state.format))
    # One that is due has a void match to take in.
    if tournament.status == Stage.FINISHED and not tournament.due_at:
        stored = dict(tournament.entrants.filter(complete=True).values_list("pk", "place"))
        if stored != {row.entrant: row.place for row in standings(state)}:
            yield "its places are not those that its results give"
    has_work = tables.lacking_a_table(tournament).exists() or (
        progress.round_is_over(tournament) and not tournament.manual
    )
    if tournament.status == Stage.PLAYING and has_work and not tournament.due_at:
        yield "it is stuck: there is work to do, but nothing is due"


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
