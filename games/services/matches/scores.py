"""A player's running score against each regular. It is read from their rivalries, so it follows voids."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

from games.bots.regulars import REGULARS
from games.models import Rivalry


class Score(NamedTuple):
    wins: int
    draws: int
    losses: int
    # The wins that earn a mark. An unrated match has hints, and may have any rules.
    house_wins: int


# By regular. One whom the player has never finished a match against is left out.
Scores = Mapping[str, Score]


def scores_of(user_ids: Collection[int]) -> dict[int, Scores]:
    found: dict[int, dict[str, Score]] = defaultdict(dict)
    rows = Rivalry.objects.filter(user__in=user_ids, opponent=None, bot__in=REGULARS, public__in=[False])
    for user_id, regular, *figures in rows.values_list("user", "bot", *Score._fields):
        found[user_id][regular] = Score(*figures)
    return dict(found)
