"""Scores, tie-breaks and places."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from .state import WIN, Format, State

PODIUM = 3


class TieBreak(StrEnum):
    NONE = ""
    OPPONENTS = "opponents"
    DIFFERENCE = "difference"
    # Only under the old rules.
    SEED = "seed"


class Standing(NamedTuple):
    entrant: int
    place: int
    score: float
    # The scores of the opponents beaten, and half of those drawn with.
    opponents: float
    # Points for, less points against.
    difference: int
    # The last that was needed to set them apart from others on their score.
    tie_break: TieBreak
    # These two are placed last, and their figures are 0.
    is_disqualified: bool
    never_came: bool
    # In a round robin: they came to fewer than half their matches, so none of those counts for anyone.
    is_left_out: bool


def standings(state: State) -> list[Standing]:
    """The first place first, and within a place the higher seed."""
    never_came = _never_came(state)
    last, left_out = never_came | state.disqualified, _left_out(state, never_came)
    score, opponents, difference = _figures(state, left_out, last)
    if state.format == Format.KNOCKOUT:
        places, tie_breaks = _knockout_places(state, never_came), {}
    else:
        ranks = {
            one: (-score[one], -opponents[one], -difference[one], seed if state.has_old_rules else 0)
            for seed, one in enumerate(state.seeds)
            if one not in last
        }
        places, tie_breaks = _places(ranks), _tie_breaks(ranks)
    last_place = max(len(places), *places.values()) + 1 if places else len(state.seeds)
    rows = [
        Standing(
            one,
            places.get(one, last_place),
            score[one] / WIN,
            opponents[one] / WIN**2,
            difference[one],
            tie_breaks.get(one, TieBreak.NONE),
            is_disqualified=one in state.disqualified,
            never_came=one in never_came,
            is_left_out=one in left_out,
        )
        for one in state.seeds
    ]
    return sorted(rows, key=lambda row: (row.place, row.is_disqualified))


def podium(state: State) -> set[int]:
    """A place on it takes a match played, or an opponent who did not come."""
    met = [one for one in state.meetings if one.sides[1:] and not one.is_void]
    earned = {side for one in met for side in one.sides if one.was_played or side == one.winner}
    best = [row for row in standings(state) if row.place <= PODIUM and not (row.is_disqualified or row.never_came)]
    return earned & {row.entrant for row in best}


def entrants_left(state: State) -> set[int]:
    """Those who may yet play. A ban that is no disqualification may end, so it takes nobody out."""
    field = _still_in(state) if state.format == Format.KNOCKOUT else set(state.seeds)
    return field - state.withdrawn - state.disqualified


def _never_came(state: State) -> set[int]:
    """Until the end, it leaves out those who have had no match to come to."""
    if state.has_old_rules:
        return set()
    came = {side for one in state.meetings for side in one.came}
    absent = {side for one in state.meetings for side in one.missed} | state.withdrawn
    if state.is_over:
        # Whoever stayed to the end is not blamed for opponents who left before there was a table to come to.
        absent |= set(state.seeds) - {one.winner for one in state.meetings if one.sides[1:]}
    return absent - came - state.disqualified


def _left_out(state: State, never_came: set[int]) -> set[int]:
    """Until the end, only those who can no longer reach half."""
    if state.format != Format.ROUND_ROBIN or state.has_old_rules:
        return set()
    missed = Counter(side for one in state.meetings for side in one.missed)
    if not state.is_over:
        return {one for one in missed if 2 * missed[one] > len(state.seeds) - 1} - state.disqualified
    matches = Counter(side for one in state.meetings if one.sides[1:] for side in one.sides)
    return ({one for one in missed if 2 * missed[one] > matches[one]} | never_came) - state.disqualified


def _figures(state: State, left_out: set[int], unscored: set[int]) -> tuple[Counter[int], Counter[int], Counter[int]]:
    """Scores in halves, opponents' scores in quarters, and differences."""
    results = [
        (side, halves, one, index)
        for one in state.meetings
        if one.halves is not None and left_out.isdisjoint(one.sides)
        for index, (side, halves) in enumerate(zip(one.sides, one.halves, strict=True))
        if side not in unscored
    ]
    score, opponents, difference = Counter[int](), Counter[int](), Counter[int]()
    for side, halves, _, _ in results:
        score[side] += halves
    for side, halves, meeting, index in results:
        if meeting.sides[1:]:
            opponents[side] += halves * score[meeting.sides[1 - index]]
            difference[side] += meeting.points[index] - meeting.points[1 - index]
    return score, opponents, difference


def _places(ranks: Mapping[int, tuple[int, ...]]) -> dict[int, int]:
    """The lowest rank is first, and equal ones share a place."""
    order = sorted(ranks.values())
    return {one: 1 + bisect_left(order, rank) for one, rank in ranks.items()}


def _tie_breaks(ranks: Mapping[int, tuple[int, ...]]) -> dict[int, TieBreak]:
    found: dict[int, TieBreak] = {}
    for depth, tie_break in enumerate((TieBreak.OPPONENTS, TieBreak.DIFFERENCE, TieBreak.SEED), 1):
        among_equals = defaultdict(set)
        for rank in ranks.values():
            among_equals[rank[:depth]].add(rank[depth])
        found |= {one: tie_break for one, rank in ranks.items() if len(among_equals[rank[:depth]]) > 1}
    return found


def _still_in(state: State) -> set[int]:
    """Of a knockout. Whoever has won the final stays in, whatever they do."""
    latest = [one for one in state.meetings if one.round == state.round]
    if not latest:
        return set(state.seeds) - state.withdrawn
    unbeaten = {side for one in latest for side in one.sides if not one.halves or side == one.winner}
    has_ended = state.round == state.rounds and all(one.halves for one in latest)
    return unbeaten if has_ended else unbeaten - state.withdrawn


def _knockout_places(state: State, never_came: set[int]) -> dict[int, int]:
    """Those who went out in one round share a place. If nobody is still in, nobody is first."""
    last_paired = {side: one.round for one in sorted(state.meetings, key=lambda one: one.round) for side in one.sides}
    out_in = dict(last_paired)
    for one in state.meetings:
        # A winner who withdrew is out in the next round. One who was given the win after that round began is not.
        if one.winner is not None and all(last_paired[side] == one.round for side in one.sides):
            out_in[one.winner] += 1
    still_in = _still_in(state) - never_came
    out_in |= dict.fromkeys(still_in, state.rounds + 1)
    places = _places({one: (-out_in.get(one, 0),) for one in state.seeds if one not in never_came})
    if not still_in:
        places = {one: max(2, place) for one, place in places.items()}
    vacated = [places.pop(one) for one in state.disqualified]
    return {one: place - sum(other < place for other in vacated) for one, place in places.items()}
