"""A rating's history as a line."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.db.models import F, Q

from games.models import Rating, RatingChange, RatingRefund
from games.views.common.charts import Plot, line_and_area

MOST_POINTS = 80


class Chart(NamedTuple):
    line: str
    area: str
    end: tuple[int, int]
    # The height and the rating of each rule.
    grid: list[tuple[int, int]]
    first: int
    since: datetime
    until: datetime
    # Where each refund left the rating.
    refunds: list[tuple[int, int]]


def charts_of(ratings: Sequence[Rating], refunds: Sequence[RatingRefund]) -> dict[str, Chart]:
    """By pool. One query reads evenly spaced matches, so a long history costs no more than a short one."""
    wanted = Q(pk__in=[])
    for rating in ratings:
        wanted |= Q(user=rating.user_id, pool=rating.pool, matches_before__in=_spaced(rating.matches + rating.voided))
    position = F("matches_before") + F("voided_before")
    samples = sorted(RatingChange.objects.filter(wanted).values_list("pool", position, "before", "created_at"))
    charts = {}
    for rating in ratings:
        if own := [sample[1:] for sample in samples if sample[0] == rating.pool]:
            charts[rating.pool] = _chart(rating, own, [refund for refund in refunds if refund.pool == rating.pool])
    return charts


def _spaced(matches: int) -> list[int]:
    points = min(matches, MOST_POINTS - 1)
    return [index * matches // points for index in range(points)]


def _chart(rating: Rating, samples: list[tuple[int, float, datetime]], refunds: list[RatingRefund]) -> Chart:
    """Each change and each refund is one step along."""
    values = {position: before for position, before, _ in samples}
    for refund in refunds:
        values |= {refund.position: refund.before, refund.position + 1: refund.after}
    # A void match took two steps.
    values[rating.matches + 2 * rating.voided] = rating.value
    plot = Plot.around(min(values.values()), max(values.values()))
    first, last = min(values), max(values)

    def corner(position: int) -> tuple[int, int]:
        return plot.corner(position - first, last - first, values[position])

    return Chart(
        *line_and_area([corner(position) for position in sorted(values)]),
        end=corner(last),
        grid=plot.grid,
        first=round(values[first]),
        since=samples[0][2],
        until=max([rating.last_played_at, *(refund.created_at for refund in refunds)]),
        refunds=[corner(refund.position + 1) for refund in refunds],
    )
