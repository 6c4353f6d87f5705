"""Queries that a job asks every second or two, and that mostly find nothing.

The ORM takes ten times longer to build one than the database takes to run it, so a poll keeps the ORM's SQL.
Without this and `Job.only_if`, a server at 200 moves a second uses 12% more CPU.
"""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from django.db import connection
from django.db.models import QuerySet

Query = Callable[..., QuerySet[Any, Any]]


class Poll:
    """Decorates a function that takes only times, if anything, and gives the same query whenever it is called.

    Calling the poll gives the rows as the driver does, so select whole numbers.
    """

    def __init__(self, query: Query) -> None:
        self._query = query
        self._built: tuple[str, list[Any], dict[int, int]] | None = None

    def __call__(self, *times: datetime) -> list[tuple[Any, ...]]:
        statement, values, places = self._built = self._built or self._build(len(times))
        if places:
            values = [_adapted(times[places[at]]) if at in places else value for at, value in enumerate(values)]
        with connection.cursor() as cursor:
            cursor.execute(statement, values)
            return list(cursor.fetchall())

    def _build(self, count: int) -> tuple[str, list[Any], dict[int, int]]:
        """The SQL, its values, and which of them is which time. Those are found by building it for two years."""
        times, later = ([datetime(year, 1, 1 + day, tzinfo=UTC) for day in range(count)] for year in (2001, 2002))
        statement, values = self._query(*times).query.sql_with_params()
        _, others = self._query(*later).query.sql_with_params()
        given = [_adapted(time) for time in times]
        changed = {at: value for at, (value, other) in enumerate(zip(values, others, strict=True)) if value != other}
        if any(value not in given for value in changed.values()):
            raise ValueError("a poll must use its times as they are given, and no others")
        return statement, list(values), {at: given.index(value) for at, value in changed.items()}


def any_of(query: Query) -> Poll:
    """A poll that gives one row if the query has any."""
    return Poll(lambda *times: query(*times).values_list("pk")[:1])


def _adapted(time: datetime) -> Any:
    return connection.ops.adapt_datetimefield_value(time)
