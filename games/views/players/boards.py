"""Who is on a leaderboard, in what order, and where one player stands. Each board is one index of Rating."""

from abc import ABC, abstractmethod
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from django.db.models import Case, Func, IntegerField, OuterRef, Q, QuerySet, Subquery, When
from django.db.models.expressions import Combinable

from games import elo
from games.models import Rating

from .paging import Page, read_page

PAGE_SIZE = 50
ACTIVE_DAYS = 90
# A smaller gain would be shown as nothing.
LEAST_GAIN = 0.5

# `provisional=False` would be written `NOT provisional`, by which SQLite cannot seek in an index.
_SETTLED, _PROVISIONAL = Q(provisional__in=[False]), Q(provisional__in=[True])

State = Literal["ranked", "provisional", "idle", "hidden", "no_gain"]


class Entry(NamedTuple):
    user_id: int
    username: str
    value: float
    provisional: bool
    matches: int
    month_gain: float

    @property
    def shown(self) -> str:
        return f"{round(self.value)}{'?' if self.provisional else ''}"


class Standing(NamedTuple):
    rating: Rating
    state: State
    rank: int | None

    @property
    def is_listed(self) -> bool:
        return self.state in ("ranked", "provisional")

    @property
    def matches_to_rank(self) -> int:
        return elo.PROVISIONAL_MATCHES - self.rating.matches


class Board(ABC):
    """One kind of board, of which every pool has its own."""

    # The column that players are ranked by, and the order of the whole list.
    figure: str
    order: tuple[str, ...]

    def __init__(self, now: datetime) -> None:
        self.now = now

    @abstractmethod
    def _ranked(self) -> Q: ...

    @abstractmethod
    def _why_unranked(self, rating: Rating) -> State: ...

    def _listed(self) -> Q:
        return self._ranked()

    def page(self, pool: str, number: int) -> Page[Entry]:
        listed = _visible(pool).filter(self._listed()).order_by(*self.order)
        return read_page(
            number,
            PAGE_SIZE,
            between=lambda start, stop: self._entries(listed[start:stop]),
            count=listed.count,
            final=lambda rows: self._entries(listed.reverse()[:rows]),
        )

    def top(self, pool: str, rows: int) -> list[Entry]:
        return self._entries(_visible(pool).filter(self._listed()).order_by(*self.order)[:rows])

    def _entries(self, chosen: QuerySet[Rating]) -> list[Entry]:
        # The rows before the page are skipped in the index alone; only those shown are joined to their players.
        rows = Rating.objects.filter(pk__in=chosen.values("pk")).order_by(*self.order)
        fields = ("user", "user__username", "value", "provisional", "matches", "month_gain")
        return [Entry(*row) for row in rows.values_list(*fields)]

    def standings(self, ratings: QuerySet[Rating]) -> list[Standing]:
        """Where each of a few ratings stands, in one query."""
        rank = Case(When(self._ranked(), hidden=False, then=self._place_among(self._ranked())))
        return [
            Standing(
                rating,
                "ranked" if rating.rank else "hidden" if rating.hidden else self._why_unranked(rating),
                rating.rank,
            )
            for rating in ratings.annotate(rank=rank)
        ]

    def position(self, standing: Standing) -> int:
        """How far down the list a listed player is."""
        return standing.rank or 1

    def _place_among(self, who: Q) -> Combinable:
        """Of two equal figures, the older rating is ahead. Each count is one unbroken stretch of an index."""
        others, own = _visible(OuterRef("pool")).filter(who), OuterRef(self.figure)
        higher = others.filter(**{f"{self.figure}__gt": own})
        equal_and_older = others.filter(**{self.figure: own}, id__lt=OuterRef("id"))
        return _count(higher) + _count(equal_and_older) + 1


class AllTime(Board):
    """Ranked players by rating, then provisional ones."""

    figure = "value"
    order = ("provisional", "-value", "id")

    def _active(self) -> Q:
        return Q(last_played_at__gte=self.now - timedelta(days=ACTIVE_DAYS))

    def _ranked(self) -> Q:
        return _SETTLED & self._active()

    def _listed(self) -> Q:
        return self._active() | Q(provisional=True)

    def _why_unranked(self, rating: Rating) -> State:
        return "provisional" if rating.provisional else "idle"

    def position(self, standing: Standing) -> int:
        if standing.rank:
            return standing.rank
        below_the_ranked = _count(_visible(standing.rating.pool).filter(self._ranked())) + self._place_among(
            _PROVISIONAL
        )
        return int(Rating.objects.values_list(below_the_ranked, flat=True).get(pk=standing.rating.pk))


class ThisMonth(Board):
    """Everyone who has gained since the first of the month, provisional or not."""

    figure = "month_gain"
    order = ("-month_gain", "id")

    def _ranked(self) -> Q:
        return Q(month=self.now.date().replace(day=1), month_gain__gt=LEAST_GAIN)

    def _why_unranked(self, rating: Rating) -> State:
        return "no_gain" if rating.month == self.now.date().replace(day=1) else "idle"


def _visible(pool: str | OuterRef) -> QuerySet[Rating]:
    return Rating.objects.filter(pool=pool, hidden=False)


def _count(ratings: QuerySet[Rating]) -> Subquery:
    # Django's own Count would group the rows.
    return Subquery(ratings.values(total=Func(template="COUNT(*)", output_field=IntegerField())))
