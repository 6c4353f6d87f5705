"""Who a player's independent opponents are, worked out from the stored matches.

A match counts for a player if it changed their rating against people and is not void. Two people have met if a match
counts for both and they were on different sides of it. An opponent is independent if a match without the player counts
for them.
"""

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from accounts.models import User
from games.models import RatingChange, Seat
from games.models.rating import AGAINST_PEOPLE

from .figures import counted_changes


def _counted(**conditions: object) -> QuerySet[RatingChange]:
    return counted_changes().filter(AGAINST_PEOPLE, **conditions)


def independents_of(user_id: int) -> list[int]:
    beside = Seat.objects.filter(match=OuterRef("match"), user=user_id)
    same_side = Q(user=OuterRef("user")) | Q(match__teams=True, index=(OuterRef("index") + 2) % 4)
    met = Seat.objects.filter(
        ~Exists(beside.filter(same_side)),
        match__in=_counted(user=user_id).values("match"),
        match__rating_changes__user=F("user"),
    )
    elsewhere = _counted(user=OuterRef("pk")).filter(~Exists(beside))
    # Two queries, since PostgreSQL nests all the loops of one when its statistics say that the tables are nearly empty.
    independents = User.objects.filter(Exists(elsewhere), pk__in=set(met.values_list("user", flat=True)))
    return list(independents.order_by("pk").values_list("pk", flat=True))


def companions_of(user_id: int, pool: str) -> list[int]:
    """The people who sat in every match that counts for the player in this pool."""
    seats = Seat.objects.filter(match__in=_counted(user=user_id, pool=pool).values("match"), user__isnull=False)
    together = dict(seats.values_list("user").annotate(Count("pk")))
    played = together.pop(user_id, 0)
    return sorted(other for other, matches in together.items() if matches == played)
