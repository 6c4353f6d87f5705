"""Swiss pairing, as a maximum-weight matching."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from .standings import standings
from .state import State

Pairs = list[tuple[int, ...]]

# Matching takes cubic time. In a larger field each entrant is first offered only this many neighbours in the standings,
# and those near their counterpart in the other half of their score group.
WHOLE_FIELD, NEIGHBOURS, NEAR_COUNTERPART = 48, 8, 2


def pair(state: State) -> Pairs:
    """The best-placed pair first and any bye last. Empty if no complete pairing is left."""
    absent = state.absent
    score = {row.entrant: int(2 * row.score) for row in standings(state) if row.entrant not in absent}
    field = list(score)
    met = {frozenset(meeting.sides) for meeting in state.meetings}
    if len(field) % 2 == 0:
        return _match(field, score, met)
    byes = Counter(meeting.sides[0] for meeting in state.meetings if len(meeting.sides) == 1)
    for resting in sorted(field, key=lambda one: (byes[one], -field.index(one))):
        if pairs := _match([one for one in field if one != resting], score, met):
            return [*pairs, (resting,)]
    return []


def _match(field: list[int], score: dict[int, int], met: set[frozenset[int]]) -> Pairs:
    # Imported here, since it is slow to import and only a Swiss needs it.
    import networkx

    for whole in (len(field) <= WHOLE_FIELD, True):
        graph = networkx.Graph()
        graph.add_weighted_edges_from(_edges(field, score, met, whole))
        matching = networkx.max_weight_matching(graph, maxcardinality=True)
        if 2 * len(matching) == len(field):
            return [(field[high], field[low]) for high, low in sorted(map(sorted, matching))]
        if whole:
            break
    return []


def _edges(
    field: list[int], score: dict[int, int], met: set[frozenset[int]], whole: bool
) -> Iterator[tuple[int, int, int]]:
    """Near scores come first. Within a score, the top half meets the bottom half."""
    group_size, size = Counter(score[one] for one in field), len(field)
    for high, low in combinations(range(size), 2):
        gap = score[field[high]] - score[field[low]]
        misfit = low - high if gap else abs(low - high - group_size[score[field[high]]] // 2)
        is_near = low - high <= NEIGHBOURS or (not gap and misfit <= NEAR_COUNTERPART)
        if (whole or is_near) and frozenset((field[high], field[low])) not in met:
            yield high, low, (1000 - gap**2) * size**2 - misfit
