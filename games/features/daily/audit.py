"""Compares results with their matches, and scores and streaks with the results. It may run beside the site."""

from collections.abc import Iterator
from datetime import date
from math import isclose

from django.db import transaction
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery

from accounts.models import User
from games.extension import lock_user
from games.models import EndReason, Seat

from .models import BOARDS, Attempt, Day, Score, Streak
from .origins import LATE
from .scores import scored, scores_of

# A streak's length and its last day.
Run = tuple[int, date]


def audit() -> Iterator[str]:
    for attempt, due in _wrong_results():
        found = f"its result is {_shown(attempt.result)}, but the match gives {_shown(due)}"
        yield f"The daily board of match {attempt.match.code}: {found}."
    for day in _closed_days():
        for user_id, (stored, right) in _wrong_scores(day).items():
            found = f"it is {_shown(stored)}, but the results give {_shown(right)}"
            yield f"The daily score of {User.objects.get(pk=user_id).username} on {day}: {found}."
    for user_id, name in _players():
        # Or a day's last board ended while this was being read.
        if (wrong := _wrong_streak(user_id)) and wrong == _wrong_streak(user_id):
            yield f"The daily streak of {name}: it is {_told(wrong[0])}, but the results give {_told(wrong[1])}."


def rebuild() -> None:
    for attempt, due in _wrong_results():
        Attempt.objects.filter(pk=attempt.pk).update(result=due)
    for day in _closed_days():
        for user_id, (_, right) in _wrong_scores(day).items():
            if right is None:
                Score.objects.filter(day=day, user=user_id).delete()
            else:
                Score.objects.update_or_create(day=day, user_id=user_id, defaults={"value": right})
    for user_id, _name in _players():
        if _wrong_streak(user_id):
            _rebuild_streak(user_id)


@transaction.atomic
def _rebuild_streak(user_id: int) -> None:
    if lock_user(user_id) and (wrong := _wrong_streak(user_id)):
        Streak.objects.filter(user=user_id).delete()
        if right := wrong[1]:
            Streak.objects.create(user_id=user_id, length=right[0], last_day=right[1])


def _wrong_results() -> list[tuple[Attempt, int | None]]:
    seats = Seat.objects.filter(match=OuterRef("match"), match__end_reason=EndReason.PLAYED)
    points = seats.exclude(match__origin=LATE.name).values("points")
    difference = Subquery(points.filter(bot="")) - Subquery(points.exclude(bot=""))
    rows = Attempt.objects.annotate(due=difference).order_by("pk").values_list("pk", "result", "due")
    wrong = {pk: due for pk, result, due in rows.iterator() if result != due}
    return [(Attempt.objects.select_related("match").get(pk=pk), due) for pk, due in wrong.items()]


def _closed_days() -> QuerySet[Day]:
    return Day.objects.filter(closed=True).order_by("date")


def _wrong_scores(day: Day) -> dict[int, tuple[float | None, float | None]]:
    """For each player whose score is wrong, the stored one and the right one."""
    stored = dict(Score.objects.filter(day=day).values_list("user", "value"))
    right = {} if day.void else scores_of([day.date])
    agreeing = {pk for pk in stored.keys() & right.keys() if isclose(stored[pk], right[pk], abs_tol=1e-6)}
    return {pk: (stored.get(pk), right.get(pk)) for pk in sorted((stored.keys() | right.keys()) - agreeing)}


def _players() -> list[tuple[int, str]]:
    """A streak is erased with its account."""
    concerned = Q(pk__in=scored().values("user")) | Q(pk__in=Streak.objects.values("user"))
    return list(User.objects.filter(concerned, deleted_at=None).order_by("pk").values_list("pk", "username"))


def _wrong_streak(user_id: int) -> tuple[Run | None, Run | None] | None:
    """The stored streak and the right one, if they differ."""
    stored = Streak.objects.filter(user=user_id).values_list("length", "last_day").first()
    by_day = scored().filter(user=user_id).values_list("board__day").annotate(boards=Count("pk"))
    finished = {day for day, boards in by_day if boards == len(BOARDS)}
    days = dict(Day.objects.filter(date__gte=min(finished, default=date.max)).values_list("date", "void"))
    least, most = (_run({day for day in finished if with_void or not days[day]}, days) for with_void in (False, True))
    # A day that was voided counts for whoever had finished it by then, and nothing says who had.
    if stored == least or (stored and most and least != most and stored[0] <= most[0] and stored[1] in finished):
        return None
    return stored, least


def _run(finished: set[date], is_void: dict[date, bool]) -> Run | None:
    if not finished:
        return None
    last = max(finished)
    missed = max(
        (day for day, void in is_void.items() if day < last and not void and day not in finished), default=date.min
    )
    return sum(day > missed for day in finished), last


def _shown(score: float | None) -> str:
    return "none" if score is None else f"{score:g}"


def _told(run: Run | None) -> str:
    return f"{run[0]} up to {run[1]}" if run else "none"
