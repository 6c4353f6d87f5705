"""How strong to take a player for, while their rating is too young to say."""

from games import elo

from .comparing import blend
from .reading import level_of_player


def strength_of(user_id: int, rating: elo.Standing) -> float | None:
    """None if they have no level, or if the rating is established, which costs no query."""
    value, matches = rating
    if matches >= elo.PROVISIONAL_MATCHES or not (level := level_of_player(user_id)):
        return None
    return blend(level, value, matches)
