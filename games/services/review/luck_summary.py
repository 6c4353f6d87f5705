"""What an analysis says about a match's luck, in a size that does not grow with the match."""

from collections.abc import Sequence
from math import ceil
from typing import TypedDict

from games.analysis.luck.deals import DealLuck, clear_luck, total_luck

from .timeline import Timeline

MOST_BARS, MOST_EXPLAINED = 60, 3


class LuckSummary(TypedDict):
    # How many rounds were finished. The rest is about those, with one entry for each side.
    rounds: int
    lead: list[float]
    luck: list[float]
    roughness: int
    # The plies at which a deal, or in a long match a run of deals, starts and ends, and its luck.
    bars: list[tuple[int, int, list[float]]]
    luckiest: list[DealLuck]


def summarise_luck(timeline: Timeline, deals: Sequence[DealLuck]) -> LuckSummary:
    rounds = deals[-1]["round"] + 1 if deals else 0
    total = total_luck(timeline.end_of(rounds - 1).banked_points if rounds else [0] * timeline.rules.sides, deals)
    starts = [*(deal["ply"] for deal in deals), timeline.starts[rounds]]
    size = ceil(len(deals) / MOST_BARS) or 1
    bars = [
        (starts[first], starts[min(first + size, len(deals))], _sum(deals[first : first + size]))
        for first in range(0, len(deals), size)
    ]
    beyond_noise = [deal for deal in deals if clear_luck(max(deal["luck"]), 2 * deal["error"])]
    return LuckSummary(
        rounds=rounds,
        lead=total.lead,
        luck=total.luck,
        roughness=total.roughness,
        bars=bars,
        luckiest=sorted(beyond_noise, key=lambda deal: -max(deal["luck"]))[:MOST_EXPLAINED],
    )


def _sum(deals: Sequence[DealLuck]) -> list[float]:
    return [round(sum(side), 1) for side in zip(*(deal["luck"] for deal in deals), strict=True)]
