"""Scores, tie-breaks and places."""

from collections import Counter
from typing import NamedTuple

from .state import WIN, Format, State


class Standing(NamedTuple):
    entrant: int
    place: int
    score: float
    # The scores of the opponents beaten, and half of those drawn with.
    opponents: float
    # Points for, less points against.
    difference: int


def standings(state: State) -> list[Standing]:
    """The first place first."""
    decided = [(meeting, meeting.halves) for meeting in state.meetings if meeting.halves is not None]
    score, opponents, difference = Counter[int](), Counter[int](), Counter[int]()
    for meeting, halves in decided:
        score.update(dict(zip(meeting.sides, halves, strict=True)))
    for meeting, halves in decided:
        for own, other in ((0, 1), (1, 0)) if len(meeting.sides) == 2 else ():
            opponents[meeting.sides[own]] += halves[own] * score[meeting.sides[other]]
            difference[meeting.sides[own]] += meeting.points[own] - meeting.points[other]
    if state.format == Format.KNOCKOUT:
        places = _knockout_places(state)
    else:
        # Sorting is stable, so the seed is the last tie-break.
        order = sorted(state.seeds, key=lambda one: (-score[one], -opponents[one], -difference[one]))
        places = {entrant: place for place, entrant in enumerate(order, 1)}
    return [
        Standing(one, places[one], score[one] / WIN, opponents[one] / WIN**2, difference[one])
        for one in sorted(state.seeds, key=places.__getitem__)
    ]


def _knockout_places(state: State) -> dict[int, int]:
    """Those who went out in one round share a place. Only the final's winner ends up first."""
    # The latest round won, since an earlier win may be void.
    won = Counter({meeting.winner: meeting.round for meeting in sorted(state.meetings, key=lambda one: one.round)})
    latest = [one for one in state.meetings if one.round == state.round]
    lost = {side for one in latest if one.halves for side in one.sides if side != one.winner}
    left = {one for one in state.withdrawn if won[one] < state.rounds}
    paired = {side for one in latest for side in one.sides} or set(state.seeds)
    still_in = paired - lost - left
    reached = {one: state.rounds if one in still_in else won[one] for one in state.seeds}
    sizes = Counter(reached.values())
    ahead = {rounds: sum(size for further, size in sizes.items() if further > rounds) for rounds in sizes}
    return {one: 1 if one in still_in else 1 + max(1, ahead[reached[one]]) for one in state.seeds}
