"""The next round of any format."""

from collections import Counter
from collections.abc import Sequence

from . import swiss
from .state import LOSS, WIN, Format, Meeting, State


def next_round(state: State) -> list[Meeting]:
    """Byes and forfeits come decided. In every other meeting the first side leads. Empty if nothing is left to play."""
    pair = {Format.KNOCKOUT: _knockout, Format.ROUND_ROBIN: _round_robin, Format.SWISS: swiss.pair}[state.format]
    led, absent, meetings = leads_of(state), state.absent, []
    for slot, sides in enumerate(pair(state)):
        halves: tuple[int, ...] | None = None
        missed: tuple[int, ...] = ()
        sides = in_leading_order(sides, state.seeds, led)
        if len(sides) == 1:
            halves = (LOSS if state.format == Format.ROUND_ROBIN else WIN,)
        elif missed := tuple(side for side in sides if side in absent):
            halves = tuple(LOSS if side in missed else WIN for side in sides)
        if sides:
            meetings.append(Meeting(state.round + 1, slot, sides, halves, missed=missed))
    return meetings


def leads_of(state: State) -> Counter[int]:
    led = Counter[int]()
    for meeting in state.meetings:
        led.update(dict(zip(meeting.sides, meeting.leads, strict=False)))
    return led


def in_leading_order(sides: Sequence[int], seeds: Sequence[int], led: Counter[int]) -> tuple[int, ...]:
    """The side with fewer starts plays first, or else the higher seed."""
    return tuple(sorted(sides, key=lambda side: (led[side], seeds.index(side))))


def bracket(rounds: int) -> list[int]:
    """The seeds, counted from 0, down a standard bracket."""
    order = [0]
    for _ in range(rounds):
        order = [seed for high in order for seed in (high, 2 * len(order) - 1 - high)]
    return order


def _knockout(state: State) -> swiss.Pairs:
    places: list[int | None]
    if state.round == 0:
        places = [state.seeds[seed] if seed < len(state.seeds) else None for seed in bracket(state.rounds)]
    else:
        winners = {meeting.slot: meeting.winner for meeting in state.meetings if meeting.round == state.round}
        places = [winners.get(slot) for slot in range(2 ** (state.rounds - state.round))]
    return [
        tuple(one for one in places[start : start + 2] if one is not None and one not in state.withdrawn)
        for start in range(0, len(places), 2)
    ]


def _round_robin(state: State) -> swiss.Pairs:
    """One entrant stays put while the others go round a circle. With an odd number, an empty place is a rest."""
    places: list[int | None] = [*state.seeds, None] if len(state.seeds) % 2 else [*state.seeds]
    fixed, *circle = places
    turn = len(circle) - state.round
    order = [fixed, *circle[turn:], *circle[:turn]]
    pairs = [tuple(one for one in (order[low], order[-1 - low]) if one is not None) for low in range(len(order) // 2)]
    return sorted(pairs, key=len, reverse=True)
