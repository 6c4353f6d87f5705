"""Who is on a leaderboard, in what order, and where one player stands. Each board is one index of Rating."""

from abc import ABC, abstractmethod
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from django.db.models import Q, QuerySet

from games import elo
from games.models import Rating

from .paging import Page, read_page

PAGE_SIZE = 50
ACTIVE_DAYS = 90
# A smaller gain would be shown as nothing.
LEAST_GAIN = 0.5


class Entry(NamedTuple):
    user_id: int
    username: str
    value: float
    provisional: bool
    matches: int
    month_gain: float

    @property
    def shown(self) -> str:
        return shown_rating(self.value, self.provisional)


class Standing(NamedTuple):
    rating: Rating
    state: Literal["ranked", "provisional", "idle", "hidden", "no_gain"]
    rank: int | None = None

    @property
    def is_listed(self) -> bool:
        return self.state in ("ranked", "provisional")

    @property
    def matches_to_rank(self) -> int:
        return elo.PROVISIONAL_MATCHES - self.rating.matches


def shown_rating(value: float, provisional: bool) -> str:
    return f"{round(value)}{'?' if provisional else ''}"


class Board(ABC):
    order: tuple[str, ...]

    def __init__(self, pool: str, now: datetime) -> None:
        self.pool, self.now = pool, now
        self.visible = Rating.objects.filter(pool=pool, hidden=False)

    @abstractmethod
    def listed(self) -> QuerySet[Rating]: ...

    @abstractmethod
    def standing(self, rating: Rating) -> Standing: ...

    def position(self, standing: Standing) -> int:
        """How far down the list a listed player is."""
        return standing.rank or 1

    def count(self) -> int:
        return self.listed().count()

    def page(self, number: int) -> Page[Entry]:
        return read_page(number, PAGE_SIZE, between=self.between, count=self.count, final=self._final)

    def between(self, start: int, stop: int) -> list[Entry]:
        return self._entries(self.listed().order_by(*self.order)[start:stop])

    def _final(self, rows: int) -> list[Entry]:
        return self._entries(self.listed().order_by(*self.order).reverse()[:rows])

    def _entries(self, chosen: QuerySet[Rating]) -> list[Entry]:
        # The rows before the page are skipped in the index alone; only those shown are joined to their players.
        rows = Rating.objects.filter(pk__in=chosen.values("pk")).order_by(*self.order)
        fields = ("user", "user__username", "value", "provisional", "matches", "month_gain")
        return [Entry(*row) for row in rows.values_list(*fields)]


class AllTime(Board):
    """Ranked players by rating, then provisional ones."""

    order = ("provisional", "-value", "id")

    @property
    def active_since(self) -> datetime:
        return self.now - timedelta(days=ACTIVE_DAYS)

    def listed(self) -> QuerySet[Rating]:
        return self.visible.filter(Q(provisional=True) | Q(last_played_at__gte=self.active_since))

    # `provisional=False` would be written `NOT provisional`, by which SQLite cannot seek in an index.
    def _ranked(self) -> QuerySet[Rating]:
        return self.visible.filter(provisional__in=[False], last_played_at__gte=self.active_since)

    def _provisional(self) -> QuerySet[Rating]:
        return self.visible.filter(provisional__in=[True])

    def count(self) -> int:
        return self._ranked().count() + self._provisional().count()

    def standing(self, rating: Rating) -> Standing:
        if rating.hidden:
            return Standing(rating, "hidden")
        if rating.provisional:
            return Standing(rating, "provisional")
        if rating.last_played_at < self.active_since:
            return Standing(rating, "idle")
        return Standing(rating, "ranked", _place_among(self._ranked(), "value", rating))

    def position(self, standing: Standing) -> int:
        return standing.rank or self._ranked().count() + _place_among(self._provisional(), "value", standing.rating)


class ThisMonth(Board):
    """Everyone who has gained since the first of the month, provisional or not."""

    order = ("-month_gain", "id")

    def _played(self) -> QuerySet[Rating]:
        return self.visible.filter(month=self.now.date().replace(day=1))

    def listed(self) -> QuerySet[Rating]:
        return self._played().filter(month_gain__gt=LEAST_GAIN)

    def standing(self, rating: Rating) -> Standing:
        if rating.hidden:
            return Standing(rating, "hidden")
        if rating.month != self.now.date().replace(day=1):
            return Standing(rating, "idle")
        if rating.month_gain <= LEAST_GAIN:
            return Standing(rating, "no_gain")
        return Standing(rating, "ranked", _place_among(self._played(), "month_gain", rating))


def _place_among(ratings: QuerySet[Rating], field: str, own: Rating) -> int:
    """Of two equal figures, the older rating is ahead. Each count is one unbroken stretch of an index."""
    figure = getattr(own, field)
    higher = ratings.filter(**{f"{field}__gt": figure})
    equal_and_older = ratings.filter(**{field: figure}, id__lt=own.id)
    return higher.count() + equal_and_older.count() + 1
