"""A player's latest analysed matches."""

from collections.abc import Collection, Iterator
from typing import NamedTuple, cast

from django.db.models import F

from games.analysis.grades import VERSION
from games.extension import SeatSummary, Summary, course_of, file_if_missing, is_filed, may_reveal, not_void
from games.models import Analysis, Match, Seat

MATCHES_SEARCHED, MOST_ANALYSED = 200, 30


class Analysed(NamedTuple):
    match: Match
    seat: int
    summary: Summary

    @property
    def own(self) -> SeatSummary:
        return self.summary["seats"][self.seat]

    def mistakes(self, reasons: Collection[str] | None = None) -> list[int]:
        """The plies of the worst few. With `reasons`, of those that have one, and then of each reason's worst."""
        if reasons is None:
            return [turn["ply"] for turn in self.own["mistakes"]]
        worst = [turn["ply"] for turn in self.own["mistakes"] if turn["fault"]["reason"]["code"] in reasons]
        return list(
            dict.fromkeys([*worst, *(cost["ply"] for why, cost in self.own["costs"].items() if why in reasons)])
        )


def latest(user_id: int) -> list[Analysed]:
    """Newest first."""
    ended = Seat.objects.filter(not_void("match__"), user=user_id, ended_at__isnull=False).order_by("-ended_at")
    return list(_analysed(user_id, dict(ended.values_list("match", "index")[:MATCHES_SEARCHED])))


def of_match(user_id: int, code: str) -> Analysed | None:
    seats = Seat.objects.filter(user=user_id, match__code=code)
    return next(_analysed(user_id, dict(seats.values_list("match", "index"))), None)


def _analysed(user_id: int, seats: dict[int, int]) -> Iterator[Analysed]:
    stored = Analysis.objects.filter(match__in=seats, version=VERSION, graded=F("moves")).order_by("-match__ended_at")
    for analysis in stored.select_related("match")[:MOST_ANALYSED]:
        assert analysis.match
        if may_reveal(analysis.match, user_id):
            if not is_filed(analysis):
                file_if_missing(analysis, course_of(analysis.match))
            yield Analysed(analysis.match, seats[analysis.match.pk], cast(Summary, analysis.summary))
