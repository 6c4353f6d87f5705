"""Whom a player should play."""

from collections.abc import Iterable

from django.contrib.auth.models import AnonymousUser
from django.db.models import Case, OuterRef, Subquery, Sum, When

from accounts.models import User
from games.bots.regulars import REGULARS, Regular
from games.elo import UNRATED
from games.models import Pool, Rating, Rivalry
from games.services.level.newcomers import strength_of
from games.services.matches.bot_levels import ready_regulars, regulars_on_offer
from games.services.matches.scores import Scores

_BITS = {regular: 1 << place for place, regular in enumerate(REGULARS)}


def nearest_regular(strength: float, among: Iterable[Regular] = REGULARS.values()) -> Regular:
    return min(among, key=lambda regular: abs(regular.rating - strength))


def regular_near(user: User | AnonymousUser) -> Regular:
    """Of those who can play at once, the nearest to the house rating, which a newcomer's level corrects.

    With neither an account nor a level, the weakest.
    """
    ready = ready_regulars()
    if not isinstance(user, User):
        return ready[0]
    rating = Rating.objects.filter(user=user, pool=Pool.HOUSE).values_list("value", "matches").first() or UNRATED
    return nearest_regular(strength_of(user.pk, rating) or (0 if user.is_guest else rating[0]), ready)


def next_to_beat(scores: Scores, *, may_be_rated: bool, strength: float | None = None) -> Regular | None:
    """The one above the strongest whom the player has beaten, and after the last, any whom they passed over.

    A newcomer with a `strength` starts from the regular nearest to it. For someone who cannot play rated matches, any
    win moves them on.
    """
    beaten = {regular for regular, score in scores.items() if (score.house_wins if may_be_rated else score.wins)}
    on_offer = regulars_on_offer()
    start = nearest_regular(strength or 0, on_offer).rating
    least = max([start, *(REGULARS[regular].rating for regular in beaten)])
    left = [regular for regular in on_offer if regular.id not in beaten]
    return next(iter([regular for regular in left if regular.rating >= least] or left), None)


def own_next_to_beat(user: User | AnonymousUser, scores: Scores, ratings: Iterable[Rating]) -> Regular | None:
    """`ratings` are the player's own. A guest has none, so theirs are never read."""
    if not isinstance(user, User):
        return next_to_beat({}, may_be_rated=False)
    own = () if user.is_guest else ratings
    house = next(((one.value, one.matches) for one in own if one.pool == Pool.HOUSE), UNRATED)
    return next_to_beat(scores, may_be_rated=user.may_be_rated, strength=strength_of(user.pk, house))


def marks() -> Subquery:
    """For a query of users: whom each has beaten, as one number that `beaten_in` reads. So it costs no query."""
    won = Rivalry.objects.filter(user=OuterRef("pk"), opponent=None, public__in=[False], house_wins__gt=0)
    bits = Sum(Case(*(When(bot=regular, then=bit) for regular, bit in _BITS.items()), default=0))
    return Subquery(won.values("user").annotate(bits=bits).values("bits"))


def beaten_in(number: int | None) -> list[str]:
    return [regular for regular, bit in _BITS.items() if bit & (number or 0)]
