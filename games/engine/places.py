"""Finishing places, including those of players who left."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from .rules import Rules

Standing = tuple[int, ...]


class Leaver(NamedTuple):
    seat: int
    ply: int
    why: str
    # The match ended there, lost by this player's team, as a rated one against the regulars does.
    concedes: bool = False

    def ends_match(self, rules: Rules) -> bool:
        return self.concedes or leaving_ends_match(rules)


REASONS_TO_LEAVE = ("resigned", "timeout")
MOVES_A_ROUND = 48


def leaving_ends_match(rules: Rules) -> bool:
    return rules.players == 2


def is_early(ply: int, target: int | None) -> bool:
    """Too early to give up in good faith: in the first round, or the first half of a match's only one."""
    return ply < (MOVES_A_ROUND if target else MOVES_A_ROUND // 2)


def is_played_out(rules: Rules, left: Collection[Leaver], bots: Collection[int], ply: int) -> bool:
    """Whether every person had left before the move that led to this ply, which was then a quick one."""
    gone = {leaver.seat for leaver in left if leaver.ply < ply}
    return bool(gone) and len(gone.union(bots)) == rules.players


def sides_gone_early(rules: Rules, left_at: Mapping[int, int]) -> set[int]:
    """The sides whose players all left before the first hands were played out. `left_at` has each leaver's ply."""
    early = {seat for seat, ply in left_at.items() if ply < rules.players * rules.preset.hand_size}
    return {side for side in range(rules.sides) if early.issuperset(rules.seats_of(side))}


def places(
    rules: Rules, standings: Sequence[Standing], left: Collection[int] = (), *, conceded: bool = False
) -> tuple[int, ...]:
    """Each side's place: 1 plus the number of sides ahead of it.

    Leavers without a partner share last place, and so does a team for which a leaver has `conceded`.
    """
    last = {rules.side_of(seat) for seat in left if conceded or not rules.teams}
    keys = [(0,) if side in last else (1, *standing) for side, standing in enumerate(standings)]
    return tuple(1 + sum(other > key for other in keys) for key in keys)


def places_after(rules: Rules, standings: Sequence[Standing], left: Collection[Leaver]) -> tuple[int, ...]:
    return places(rules, standings, {one.seat for one in left}, conceded=any(one.concedes for one in left))
