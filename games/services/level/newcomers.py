"""How strong to take a player for, while their rating is too young to say."""

from games import elo

from .comparing import blend
from .reading import level_of_player

# A rating's value and its number of matches.
Rated = tuple[float, int]
UNRATED: Rated = (elo.START, 0)


def strength_of(user_id: int, rating: Rated) -> float | None:
    """None if they have no level, or if the rating is established, which costs no query."""
    value, matches = rating
    if matches >= elo.PROVISIONAL_MATCHES or not (level := level_of_player(user_id)):
        return None
    return blend(level, value, matches)
