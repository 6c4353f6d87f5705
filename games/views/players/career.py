"""What all of a player's ended matches add up to."""

import threading
from collections import OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

from accounts.models import User
from games.models import Result, Seat

# A person's id, or a bot's level.
Opponent = int | str

# An ended match never changes, so a long career is kept in memory and only its new matches are read.
LONG_CAREER, CAREERS_KEPT = 100, 64


class Tally(NamedTuple):
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def played(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def mirrored(self) -> "Tally":
        return Tally(self.losses, self.draws, self.wins)

    def after(self, result: str) -> "Tally":
        return Tally(
            self.wins + (result == Result.WIN),
            self.draws + (result == Result.DRAW),
            self.losses + (result == Result.LOSS),
        )


@dataclass
class Career:
    # How many matches are summed here, aborted ones included, and when the latest ended.
    ended: int = 0
    through: datetime = datetime(1970, 1, 1, tzinfo=UTC)
    tally: Tally = field(default_factory=Tally)
    left: int = 0
    basras: int = 0
    rounds: int = 0
    streak: int = 0
    best_streak: int = 0
    against: dict[Opponent, Tally] = field(default_factory=dict)
    # The same without link-only tables, which is all that other people may see.
    against_in_public: dict[Opponent, Tally] = field(default_factory=dict)

    @property
    def basras_a_round(self) -> float | None:
        return self.basras / self.rounds if self.rounds else None

    @property
    def percent_won(self) -> int:
        return round(100 * self.tally.wins / self.tally.played)

    @property
    def percent_finished(self) -> int:
        """Rounded down, so that 100 means never having left."""
        return 100 * (self.tally.played - self.left) // self.tally.played

    @cached_property
    def rivals(self) -> list[tuple[Opponent, Tally]]:
        return _most_played_first(self.against)

    @cached_property
    def rivals_in_public(self) -> list[tuple[Opponent, Tally]]:
        return _most_played_first(self.against_in_public)


def _most_played_first(against: dict[Opponent, Tally]) -> list[tuple[Opponent, Tally]]:
    return sorted(against.items(), key=lambda pair: -pair[1].played)


_kept: OrderedDict[tuple[int, datetime], Career] = OrderedDict()
_kept_lock = threading.Lock()


def career_of(player: User) -> Career:
    key = (player.pk, player.date_joined)
    known = _kept.get(key) or Career()
    # A match may commit after one that ended later. It would be missed, so the sum starts again.
    if Seat.objects.filter(user=player, ended_at__lte=known.through).count() != known.ended:
        known = Career()
    career = known
    for own, table in _matches_after(player, known.through):
        if career is known:
            # Other threads may be reading the kept one.
            career = replace(known, against=dict(known.against), against_in_public=dict(known.against_in_public))
        _add(career, own, table)
    if career.ended >= LONG_CAREER:
        with _kept_lock:
            _kept[key] = career
            _kept.move_to_end(key)
            if len(_kept) > CAREERS_KEPT:
                _kept.popitem(last=False)
    return career


def _matches_after(player: User, moment: datetime) -> Iterator[tuple[Any, list[Any]]]:
    """The player's seat and all the seats of each match, oldest first."""
    rows = (
        Seat.objects.filter(match__seats__user=player, match__seats__ended_at__gt=moment)
        .order_by("ended_at", "match_id")
        .values_list(
            *("match_id", "match__teams", "match__listed", "ended_at", "user_id", "bot", "index"),
            *("result", "place", "left_why", "basras", "rounds"),
            named=True,
        )
    )
    for _, seats in groupby(rows.iterator(), key=lambda seat: seat.match_id):
        table = list(seats)
        yield next(seat for seat in table if seat.user_id == player.pk), table


def _add(career: Career, own: Any, table: list[Any]) -> None:
    career.ended += 1
    career.through = own.ended_at
    if own.result == Result.ABORTED:
        return
    career.tally = career.tally.after(own.result)
    career.left += bool(own.left_why)
    career.basras += own.basras or 0
    career.rounds += own.rounds or 0
    career.streak = career.streak + 1 if own.result == Result.WIN else 0
    career.best_streak = max(career.best_streak, career.streak)

    # Several bots of one level are one opponent: the best placed of them.
    opponents: dict[Opponent, tuple[bool, int]] = {}
    for seat in table:
        if seat is not own and not (own.match__teams and seat.index % 2 == own.index % 2):
            who = seat.user_id or seat.bot
            opponents[who] = min(_finish(seat), opponents.get(who, _finish(seat)))
    for who, theirs in opponents.items():
        result = Result.WIN if _finish(own) < theirs else Result.LOSS if _finish(own) > theirs else Result.DRAW
        for against in (career.against, career.against_in_public) if own.match__listed else (career.against,):
            against[who] = against.get(who, Tally()).after(result)


def _finish(seat: Any) -> tuple[bool, int]:
    """Lower is better. Whoever left is behind everyone who stayed."""
    return bool(seat.left_why), seat.place or 0
