"""Whom a player should play."""

from django.contrib.auth.models import AnonymousUser
from django.db.models import Case, OuterRef, Subquery, Sum, When

from accounts.models import User
from games import elo
from games.bots.regulars import REGULARS, Regular
from games.models import Pool, Rating, Rivalry
from games.services.matches.bot_levels import ready_regulars, regulars_on_offer
from games.services.matches.scores import Scores

_BITS = {regular: 1 << place for place, regular in enumerate(REGULARS)}


def regular_near(user: User | AnonymousUser) -> Regular:
    """Of those who can play at once, the nearest to the player's house rating. With no account, the weakest."""
    ready = ready_regulars()
    if not isinstance(user, User) or user.is_guest:
        return ready[0]
    rating = Rating.objects.filter(user=user, pool=Pool.HOUSE).values_list("value", flat=True).first() or elo.START
    return min(ready, key=lambda regular: abs(regular.rating - rating))


def next_to_beat(scores: Scores, *, may_be_rated: bool) -> Regular | None:
    """The one above the strongest whom the player has beaten, and after the last, any whom they passed over.

    For someone who cannot play rated matches, any win moves them on.
    """
    beaten = {regular for regular, score in scores.items() if (score.house_wins if may_be_rated else score.wins)}
    best = max((REGULARS[regular].rating for regular in beaten), default=0)
    left = [regular for regular in regulars_on_offer() if regular.id not in beaten]
    return next(iter([regular for regular in left if regular.rating > best] or left), None)


def marks() -> Subquery:
    """For a query of users: whom each has beaten, as one number that `beaten_in` reads. So it costs no query."""
    won = Rivalry.objects.filter(user=OuterRef("pk"), opponent=None, public__in=[False], house_wins__gt=0)
    bits = Sum(Case(*(When(bot=regular, then=bit) for regular, bit in _BITS.items()), default=0))
    return Subquery(won.values("user").annotate(bits=bits).values("bits"))


def beaten_in(number: int | None) -> list[str]:
    return [regular for regular, bit in _BITS.items() if bit & (number or 0)]
