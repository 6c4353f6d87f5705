"""A player's level from records, as the site would work it out from the same matches."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from itertools import accumulate, islice, pairwise
from typing import NamedTuple

from games.engine.observation import Observation
from games.engine.record import Record
from games.engine.replay import replay

from .grades import grade
from .level.choices import Evidence
from .level.estimate import MOST_ROUNDS, Level, Played, level_of

_UNDATED = datetime.min.replace(tzinfo=UTC)


class Sitting(NamedTuple):
    """A match of Basra, and the player's seat in it."""

    record: Record
    seat: int


def level_from(sittings: Iterable[Sitting]) -> Level | None:
    """It grades only the moves that count. Undated matches keep their order, and come before the dated."""
    in_order = sorted(_once_each(sittings), key=lambda sitting: sitting.record.ended_at or _UNDATED)
    newest_first = (
        played
        for sitting in reversed(in_order)
        if not sitting.record.has_unmarked_hints
        for played in _rounds_from_the_last(sitting)
        if played.evidence.choices
    )
    return level_of(reversed(list(islice(newest_first, MOST_ROUNDS))))


def _once_each(sittings: Iterable[Sitting]) -> Iterator[Sitting]:
    """A daily board can be played alike twice, so two dates are two matches. An undated copy of either is neither."""
    copies: dict[object, dict[datetime | None, Sitting]] = {}
    for sitting in sittings:
        record = sitting.record
        cards = tuple((deck, tuple(move.card for move in moves)) for deck, moves in record.rounds)
        copies.setdefault((record.rules, cards, sitting.seat), {}).setdefault(record.ended_at, sitting)
    for by_date in copies.values():
        yield from (sitting for date, sitting in by_date.items() if date or len(by_date) == 1)


def _rounds_from_the_last(sitting: Sitting) -> Iterator[Played]:
    record, played = sitting.record, replay(sitting.record)
    if played.was_aborted:
        return
    starts = accumulate((len(moves) for _, moves in record.rounds), initial=0)
    for start, end in reversed(list(pairwise(starts))):
        choices = []
        for before, after in pairwise(played.positions[start : end + 1]):
            if before.turn == sitting.seat and played.is_own_move(after.ply):
                view, move = before.observe(sitting.seat), after.last_move
                assert isinstance(view, Observation) and move
                choices.append(grade(view, move).choice)
        yield Played(record.rules.players == 2, Evidence.of(filter(None, choices)))
