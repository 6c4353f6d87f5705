"""Swiss pairing. Below, an entrant is their position among those who play this round, the best-placed first.

In order of importance: the fewest repeats in this round, the fewest in the later ones, the bye, and near scores.
"""

import heapq
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations, count, takewhile

from .look_ahead import LookAhead, Unmet, after_meeting, members
from .standings import standings
from .state import State

Pairs = list[tuple[int, ...]]
Cost = Callable[[int, int], int]

# Nobody has met more than eight others before the last round. So in a larger field everyone has yet to meet half of it,
# and by Dirac's theorem every round can be paired, whatever came before.
LARGEST_LOOKED_AHEAD = 16
# Matching takes cubic time. In a larger field each entrant is first offered only this many neighbours in the standings,
# and those near their counterpart in the other half of their score group.
WHOLE_FIELD, NEIGHBOURS, NEAR_COUNTERPART = 48, 8, 2
# Each outweighs all that a round can cost below it.
REPEAT, EARLIER_MEETING = 10**12, 10**9


class _Field:
    def __init__(self, state: State) -> None:
        absent = state.absent
        rows = [row for row in standings(state) if row.entrant not in absent]
        self.ids, self.size = [row.entrant for row in rows], len(rows)
        self.scores = [int(2 * row.score) for row in rows]
        self.later_rounds = state.rounds - state.round - 1
        self._meetings = Counter(frozenset(meeting.sides) for meeting in state.meetings)
        self.byes = [self._meetings[frozenset([one])] for one in self.ids]
        played = Counter(
            side for one in state.meetings if one.sides[1:] for side in one.sides if side not in one.missed
        )
        self._has_rested = [played[one] < state.round for one in self.ids]

    def times_met(self, one: int, other: int) -> int:
        return self._meetings[frozenset((self.ids[one], self.ids[other]))]

    def choices(self) -> Iterator[tuple[Pairs, list[int]]]:
        """The bye, if there is one, and those who then play. Whoever has had one or has missed a round comes last."""
        everyone = range(self.size)
        if self.size % 2 == 0:
            yield [], list(everyone)
            return
        for resting in sorted(everyone, key=lambda one: (self._has_rested[one], self.byes[one], -one)):
            yield [(resting,)], [one for one in everyone if one != resting]

    def misfit(self, playing: Sequence[int]) -> Cost:
        """Within a score, the top half meets the bottom half. Across scores, neighbours meet."""
        position = {one: index for index, one in enumerate(playing)}
        sizes = Counter(self.scores[one] for one in playing)

        def of(high: int, low: int) -> int:
            apart, score = position[low] - position[high], self.scores[high]
            return abs(apart - sizes[score] // 2) if score == self.scores[low] else apart

        return of

    def gap(self, high: int, low: int) -> int:
        """It outweighs any misfit."""
        return (self.scores[high] - self.scores[low]) ** 2 * self.size**2


def pair(state: State) -> Pairs:
    """The best-placed pair first and any bye last."""
    field = _Field(state)
    pairs = _pair_looking_ahead(field) if field.size <= LARGEST_LOOKED_AHEAD else _pair_large(field)
    return [tuple(field.ids[one] for one in sides) for sides in pairs]


class _Rounds:
    """Every way to pair these entrants."""

    def __init__(self, field: _Field, playing: list[int]) -> None:
        misfit = field.misfit(playing)
        self._everyone = sum(1 << one for one in playing)
        self._costs = {pair: field.gap(*pair) + misfit(*pair) for pair in combinations(playing, 2)}
        for pair in self._costs:
            if times := field.times_met(*pair):
                self._costs[pair] += REPEAT + times * EARLIER_MEETING
        self._least = cache(self._least_cost)

    def _first_pairs(self, free: int) -> Iterator[tuple[tuple[int, int], int]]:
        first, *rest = members(free)
        return (((first, other), free ^ 1 << first ^ 1 << other) for other in rest)

    def _least_cost(self, free: int) -> int:
        return min(self._costs[pair] + self._least(rest) for pair, rest in self._first_pairs(free)) if free else 0

    @property
    def fewest_repeats(self) -> int:
        return self._least(self._everyone) // REPEAT

    def best_first(self) -> Iterator[Pairs]:
        """Only those with the fewest repeats."""
        return (pairs for _, pairs in takewhile(lambda one: one[0] // REPEAT == self.fewest_repeats, self._by_cost()))

    def _by_cost(self) -> Iterator[tuple[int, Pairs]]:
        begun: list[tuple[int, Pairs, int]] = [(self._least(self._everyone), [], self._everyone)]
        while begun:
            cost, pairs, free = heapq.heappop(begun)
            if not free:
                yield cost, pairs
                continue
            for pair, rest in self._first_pairs(free):
                more = self._costs[pair] + self._least(rest) - self._least(free)
                heapq.heappush(begun, (cost + more, [*pairs, pair], rest))


def _pair_looking_ahead(field: _Field) -> Pairs:
    everyone, ahead = range(field.size), LookAhead()
    unmet = tuple(
        sum(1 << other for other in everyone if other != one and not field.times_met(one, other)) for one in everyone
    )
    now = next(repeats for repeats in count() if ahead.allows(unmet, 1, repeats))
    fewest = next(repeats for repeats in count(now) if ahead.allows(unmet, 1 + field.later_rounds, repeats))
    for later in count(fewest - now):
        for bye, playing in field.choices():
            rounds = _Rounds(field, playing)
            if rounds.fewest_repeats <= now and (found := _best(field, bye, rounds, unmet, later, ahead)) is not None:
                return [*found, *bye]
    raise AssertionError


def _best(field: _Field, bye: Pairs, rounds: _Rounds, unmet: Unmet, repeats: int, ahead: LookAhead) -> Pairs | None:
    """The best round that leaves no more repeats than these for later, and if it can, nobody a second bye."""
    waiting = [one for one in range(field.size) if not field.byes[one] and (one,) not in bye]
    minds_byes = bool(bye) and not repeats and len(waiting) >= field.later_rounds
    # A search of its own, so that this wish cannot use up the steps that keep repeats away.
    with_byes, rounds_left, second_best = LookAhead(), field.later_rounds, None
    for pairs in rounds.best_first():
        after = unmet
        for one, other in pairs:
            after = after_meeting(after, one, other)
        if minds_byes and with_byes.has_steps_left and with_byes.allows(_with_a_bye(after, waiting), rounds_left, 0):
            return pairs
        if second_best is None and ahead.allows(after, rounds_left, repeats):
            second_best = pairs
        if second_best is not None and not (minds_byes and with_byes.has_steps_left):
            break
    return second_best


def _with_a_bye(unmet: Unmet, waiting: list[int]) -> Unmet:
    """The bye as one more entrant, whom only these have yet to meet."""
    rows = (row | (one in waiting) << len(unmet) for one, row in enumerate(unmet))
    return (*rows, sum(1 << one for one in waiting))


def _pair_large(field: _Field) -> Pairs:
    # Imported here, since it is slow to import and only a large Swiss needs it.
    import networkx

    for bye, playing in field.choices():
        for whole in (False, True) if len(playing) > WHOLE_FIELD else (True,):
            graph = networkx.Graph()
            graph.add_weighted_edges_from(_edges(field, playing, whole))
            matching = networkx.max_weight_matching(graph, maxcardinality=True)
            if 2 * len(matching) == len(playing):
                return [*sorted(tuple(sorted(pair)) for pair in matching), *bye]
    raise AssertionError


def _edges(field: _Field, playing: list[int], whole: bool) -> Iterator[tuple[int, int, int]]:
    misfit = field.misfit(playing)
    for high, low in combinations(playing, 2):
        gap = field.gap(high, low)
        is_near = low - high <= NEIGHBOURS or (not gap and misfit(high, low) <= NEAR_COUNTERPART)
        if (whole or is_near) and not field.times_met(high, low):
            yield high, low, 1000 * field.size**2 - gap - misfit(high, low)
