"""A mark is a digest of the rows that a check reads. While it stays the same, so does the check's outcome.

Nothing has to announce a change, so marks also hold across a restore, or a move to another database.
"""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from hashlib import blake2b
from typing import Any

from django.db.models import Count, QuerySet

from accounts.models import User
from games.models import (
    Career,
    Match,
    MonthResult,
    Move,
    Rating,
    RatingChange,
    RatingRefund,
    Rivalry,
    Round,
    Seat,
    Status,
)
from games.models.rating import INDEPENDENT_OPPONENTS

# The mark of what is still under way, and so is checked every time.
UNSETTLED = 0


def digest(value: object) -> int:
    return int.from_bytes(blake2b(repr(value).encode(), digest_size=8).digest())


def marks_of(rows: QuerySet[Any], key: str, *fields: str) -> Counter[int]:
    """For each value of `key`, the mark of its rows, of these fields or all. Marks are joined by adding them."""
    meta, marks = rows.model._meta, Counter[int]()
    names = fields or [field.attname for field in meta.concrete_fields]
    for row in rows.order_by().values_list(key, *names).iterator():
        marks[row[0]] += digest((meta.label, row))
    return marks


def through(links: Iterable[tuple[Any, Any]], marks: Counter[int]) -> Counter[int]:
    """For the first id of each link, the marks of all the second ones."""
    joined = Counter[int]()
    for own, other in links:
        joined[own] += marks[other]
    return joined


def only(rows: QuerySet[Any], marks: Counter[int]) -> dict[int, int]:
    """The marks of these rows, in the order of their ids."""
    return {pk: marks[pk] for pk in rows.order_by("pk").values_list("pk", flat=True).iterator()}


class Marks:
    """Those that several checks depend on, by id. Each is read once."""

    @cached_property
    def accounts(self) -> Counter[int]:
        return marks_of(User.objects.all(), "pk", "is_active", "barred_from_rated", "deleted_at")

    @cached_property
    def matches(self) -> Counter[int]:
        marks = marks_of(Match.objects.all(), "pk")
        for model in (Seat, RatingChange, RatingRefund):
            marks += marks_of(model.objects.all(), "match")
        # Moves and decks never change, and reading them would take most of the time.
        for many in (Move, Round):
            for counted in many.objects.order_by().values_list("match").annotate(rows=Count("*")).iterator():
                marks[counted[0]] += digest((many.__name__, counted))
        return marks + through(_seats().values_list("match", "user").iterator(), self.accounts)

    @cached_property
    def histories(self) -> Counter[int]:
        return self.accounts + through(_seats().values_list("user", "match").iterator(), self.matches)


def _seats() -> QuerySet[Seat]:
    return Seat.objects.exclude(user=None)


def of_matches(marks: Marks) -> dict[int, int]:
    live = Match.objects.exclude(status__in=(Status.FINISHED, Status.ABORTED)).values_list("pk", flat=True)
    return only(Match.objects.all(), marks.matches) | dict.fromkeys(live, UNSETTLED)


def of_careers(marks: Marks) -> dict[int, int]:
    sums = marks_of(Career.objects.all(), "user") + marks_of(Rivalry.objects.all(), "user")
    return only(User.objects.all(), marks.histories + sums)


def of_ratings(marks: Marks) -> dict[int, int]:
    found = marks_of(Rating.objects.all(), "pk") + marks_of(MonthResult.objects.all(), "rating")
    met = through(Rivalry.objects.exclude(opponent=None).values_list("user", "opponent").iterator(), marks.histories)
    for pk, user_id, independents in Rating.objects.values_list("pk", "user", "independents").iterator():
        # An opponent is independent by their other matches. Once there are enough, only those who are listed matter.
        has_enough = len(independents) >= INDEPENDENT_OPPONENTS
        found[pk] += marks.histories[user_id]
        found[pk] += sum(marks.histories[other] for other in independents) if has_enough else met[user_id]
    return only(Rating.objects.all(), found)
