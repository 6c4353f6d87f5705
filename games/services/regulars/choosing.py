"""Whom a player should play."""

from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from games import elo
from games.bots.regulars import Regular
from games.models import Rating
from games.services.matches.bot_levels import ready_regulars


def regular_near(user: User | AnonymousUser) -> Regular:
    """Of those who can play at once, the nearest to the player's house rating. With no account, the weakest."""
    ready = ready_regulars()
    if not isinstance(user, User) or user.is_guest:
        return ready[0]
    rating = Rating.objects.filter(user=user, pool="house").values_list("value", flat=True).first() or elo.START
    return min(ready, key=lambda regular: abs(regular.rating - rating))
