"""Who is on a leaderboard, in what order, and where one player stands. Each board is one index of Rating.

At 10,000 players, the pages of boards and histories cost 5 to 40% more without indexes of their own.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Literal, NamedTuple, get_args

from django.db.models import Case, F, Func, IntegerField, OuterRef, Q, QuerySet, Subquery, Value, When
from django.db.models.expressions import Combinable

from basra_site.web.dates import month_of
from games import elo
from games.models import Rating, RatingChange
from games.models.rating import ACTIVE_DAYS, LEAST_GAIN

from .paging import Page, read_page

PAGE_SIZE = 50

# The parts of a list. Those who are held back lack only independent opponents.
Group = Literal["ranked", "held_back", "provisional"]
GROUPS: tuple[Group, ...] = get_args(Group)
State = Group | Literal["idle", "hidden", "no_gain"]


def _flags(**columns: bool) -> Q:
    # `provisional=False` would be written `NOT provisional`, by which SQLite cannot seek in an index.
    return Q(**{f"{column}__in": [value] for column, value in columns.items()})


class Entry(NamedTuple):
    user_id: int
    username: str
    avatar: str
    value: float
    provisional: bool
    matches: int
    month_gain: float
    recent: list[float]
    group: Group

    @property
    def shown(self) -> str:
        return f"{round(self.value)}{'?' if self.provisional else ''}"

    @property
    def recent_change(self) -> float:
        return sum(self.recent)


class Standing(NamedTuple):
    rating: Rating
    state: State
    rank: int | None
    # On this board, where the player may be exempt.
    opponents_needed: int
    # How many ranked players are below, if that was asked for.
    behind: int | None = None

    @property
    def is_listed(self) -> bool:
        return self.state in GROUPS

    @property
    def matches_to_rank(self) -> int:
        return elo.PROVISIONAL_MATCHES - self.rating.matches

    @property
    def percentile(self) -> int | None:
        """The share of the other ranked players who are below, rounded down. None if there are no others."""
        if self.rank is None or self.behind is None or self.rank + self.behind == 1:
            return None
        return 100 * self.behind // (self.rank + self.behind - 1)


class Spot(NamedTuple):
    """A place on the all-time board. They sort from its top."""

    # The index of its `Group`.
    part: int
    minus_value: float
    rating_id: int

    @property
    def group(self) -> Group:
        return GROUPS[self.part]


class Board(ABC):
    """One kind of board, of which every pool has its own."""

    # The column that players are ranked by, and the order of the whole list.
    figure: str
    order: tuple[str, ...]

    def __init__(self, now: datetime, among: Collection[int] | None = None) -> None:
        """`among` narrows the board to these players."""
        self.now, self.among = now, among

    def _visible(self, pool: str | OuterRef) -> QuerySet[Rating]:
        if self.among is None:
            return Rating.objects.filter(pool=pool, hidden=False)
        # Written so, it does not match the boards' partial indexes, and SQLite looks up these few players instead.
        return Rating.objects.filter(_flags(hidden=False), pool=pool, user__in=self.among)

    @abstractmethod
    def _groups(self) -> dict[Group, Q]:
        """Who is in each part of the list, from the top."""

    @abstractmethod
    def _listed(self) -> Q:
        """All the groups, written so that the index gives them in order."""

    @abstractmethod
    def _group_of(self, rating: Rating) -> Group: ...

    @abstractmethod
    def _why_not_listed(self, rating: Rating) -> State | None: ...

    def _opponents_needed(self, rating: Rating) -> int:
        return rating.opponents_needed

    def page(self, pool: str, number: int) -> Page[Entry]:
        listed = self._visible(pool).filter(self._listed()).order_by(*self.order)
        return read_page(
            number,
            PAGE_SIZE,
            between=lambda start, stop: self._entries(listed[start:stop]),
            count=listed.count,
            final=lambda rows: self._entries(listed.reverse()[:rows]),
        )

    def _entries(self, chosen: QuerySet[Rating]) -> list[Entry]:
        # The rows before the page are skipped in the index alone; only those shown are joined to their players.
        rows = Rating.objects.filter(pk__in=chosen.values("pk")).order_by(*self.order)
        return [
            Entry(
                rating.user_id,
                rating.username,
                rating.avatar,
                rating.value,
                rating.provisional,
                rating.matches,
                rating.month_gain,
                rating.recent,
                self._group_of(rating),
            )
            for rating in rows.annotate(username=F("user__username"), avatar=F("user__avatar"))
        ]

    def standings(self, ratings: QuerySet[Rating], *, count_behind: bool = False) -> list[Standing]:
        """Where each of a few ratings stands, in one query."""
        ranked = self._groups()["ranked"]
        rank = Case(When(ranked, hidden=False, then=self._count_ahead(ranked) + 1))
        behind = Case(When(ranked, hidden=False, then=self._count_behind(ranked)))
        return [
            Standing(rating, self._state(rating), rating.rank, self._opponents_needed(rating), rating.behind)
            for rating in ratings.annotate(rank=rank, behind=behind if count_behind else Value(None, IntegerField()))
        ]

    def _state(self, rating: Rating) -> State:
        return "hidden" if rating.hidden else self._why_not_listed(rating) or self._group_of(rating)

    def position(self, standing: Standing) -> int:
        """How far down the list a listed player is."""
        if standing.rank:
            return standing.rank
        place: Combinable = Value(1)
        for group, who in self._groups().items():
            if group == standing.state:
                place += self._count_ahead(who)
                break
            place += _count(self._visible(standing.rating.pool).filter(who))
        return int(Rating.objects.values_list(place, flat=True).get(pk=standing.rating.pk))

    def _count_ahead(self, who: Q) -> Combinable:
        """Of two equal figures, the older rating is ahead."""
        return self._count_beyond(who, "gt", Q(id__lt=OuterRef("id")))

    def _count_behind(self, who: Q) -> Combinable:
        return self._count_beyond(who, "lt", Q(id__gt=OuterRef("id")))

    def _count_beyond(self, who: Q, comparison: str, among_equals: Q) -> Combinable:
        """Each count is one unbroken stretch of an index."""
        others, own = self._visible(OuterRef("pool")).filter(who), OuterRef(self.figure)
        unequal = others.filter(**{f"{self.figure}__{comparison}": own})
        return _count(unequal) + _count(others.filter(among_equals, **{self.figure: own}))


class AllTime(Board):
    """Ranked players by rating, then those who lack only independent opponents, then provisional ones."""

    figure = "value"
    order = ("provisional", "held_back", "-value", "id")

    @property
    def _active_since(self) -> datetime:
        return self.now - timedelta(days=ACTIVE_DAYS)

    def _groups(self) -> dict[Group, Q]:
        active = Q(last_played_at__gte=self._active_since)
        return {
            "ranked": _flags(provisional=False, held_back=False) & active,
            "held_back": _flags(provisional=False, held_back=True) & active,
            "provisional": _flags(provisional=True, held_back=False),
        }

    def _listed(self) -> Q:
        return Q(last_played_at__gte=self._active_since) | Q(provisional=True)

    def _group_of(self, rating: Rating) -> Group:
        return "provisional" if rating.provisional else "held_back" if rating.held_back else "ranked"

    def _why_not_listed(self, rating: Rating) -> State | None:
        return None if rating.provisional or rating.last_played_at >= self._active_since else "idle"

    def onward(self, pool: str, after: Spot | None, last_change: int, rows: int) -> list[tuple[Spot, Rating]]:
        """The next rows of the board as it stood when `last_change` was the id of the newest `RatingChange`.

        Whoever has played since is put back where they were, so no match moves a player from one page to another.
        """
        later = RatingChange.objects.filter(pk__gt=last_change, pool=pool)
        ratings = self._visible(pool).select_related("user")
        found: dict[int, Rating] = {}
        for group in GROUPS[after.part if after else 0 :]:
            still = ratings.filter(self._groups()[group]).exclude(user__in=later.values("user"))
            if after and group == after.group:
                value = -after.minus_value
                still = still.filter(value__lte=value).exclude(value=value, id__lte=after.rating_id)
            found |= {rating.user_id: rating for rating in still.order_by("-value", "id")[: rows - len(found)]}
        # Read last, so that a match that ends meanwhile loses nobody. Each player's earliest change is the one kept.
        earliest = {change.user_id: change for change in later.order_by("-pk")}
        for rating in ratings.filter(user__in=later.values("user")) if earliest else ():
            if (change := earliest.get(rating.user_id)) and change.matches_before:
                rating.value, rating.matches = change.before, change.counted_before
                rating.set_flags()
                found[rating.user_id] = rating
        spots = {Spot(GROUPS.index(self._group_of(one)), -one.value, one.pk): one for one in found.values()}
        return [(spot, spots[spot]) for spot in sorted(spots) if not after or spot > after][:rows]


class ThisMonth(Board):
    """Everyone who has gained since the first of the month, provisional or not."""

    figure = "month_gain"
    order = ("held_back_in_month", "-month_gain", "id")

    def _groups(self) -> dict[Group, Q]:
        return {
            "ranked": _flags(held_back_in_month=False) & self._listed(),
            "held_back": _flags(held_back_in_month=True) & self._listed(),
        }

    def _listed(self) -> Q:
        return Q(month=month_of(self.now), month_gain__gt=LEAST_GAIN)

    def _group_of(self, rating: Rating) -> Group:
        return "held_back" if rating.held_back_in_month else "ranked"

    def _why_not_listed(self, rating: Rating) -> State | None:
        if rating.month != month_of(self.now):
            return "idle"
        return None if rating.month_gain > LEAST_GAIN else "no_gain"

    def _opponents_needed(self, rating: Rating) -> int:
        return 0 if rating.exempt_month == month_of(self.now) else rating.opponents_needed


def _count(ratings: QuerySet[Rating]) -> Subquery:
    # Django's own Count would group the rows.
    return Subquery(ratings.values(total=Func(template="COUNT(*)", output_field=IntegerField())))
