"""Makes a result of each match at a club's tables, and audits those results."""

from collections.abc import Iterator, Sequence

from games.extension import (
    Each,
    Marks,
    MatchEnd,
    marks_of,
    only,
    origin_of,
    through,
)
from games.models import Result as Outcome

from .models import ClubMatch, Line, Result
from .tables import AtClub

_HALVES: dict[str, int] = {Outcome.WIN: 2, Outcome.DRAW: 1, Outcome.LOSS: 0}


def count_online_match(end: MatchEnd) -> None:
    """A match with a bot in it counts for nothing."""
    table = end.table
    if not isinstance(origin_of(table.info), AtClub) or not end.places or any(seat.bot for seat in end.seats):
        return
    for club_id in ClubMatch.objects.filter(match=table.id).values_list("club", flat=True):
        result = Result.objects.create(
            club_id=club_id, match_id=table.id, source=f"match:{table.id}", counts=True, played_at=end.now
        )
        side_of = table.info.rules.side_of
        Line.objects.bulk_create(
            Line(result=result, user=one.user, side=side_of(one.index), points=one.points, halves=_HALVES[one.result])
            for one in end.seats
        )


def _marks(marks: Marks) -> dict[int, int]:
    online = Result.objects.exclude(match=None)
    played = through(online.values_list("pk", "match"), marks.matches)
    return only(online, played + marks_of(Line.objects.all(), "result"))


def _check(ids: Sequence[int]) -> Iterator[tuple[int, str]]:
    """Each online result against the seats of its match."""
    for result in Result.objects.filter(pk__in=ids).prefetch_related("match__seats", "lines").order_by("pk"):
        assert result.match
        due = {(seat.user_id, seat.points, _HALVES.get(seat.result)) for seat in result.match.seats.all()}
        if due != {(line.user_id, line.points, line.halves) for line in result.lines.all()}:
            yield result.pk, f"Match {result.match.code}: its club has a result that the match does not give."


audit = Each("clubs' results", _marks, _check)
