"""The regulars' parts of other pages."""

from collections.abc import Iterable
from typing import Any

from django import template

from accounts.models import User
from games.bots.regulars import REGULARS, Regular
from games.models import Rating
from games.services.matches.scores import scores_of
from games.services.regulars import choosing

register = template.Library()


@register.simple_tag
def next_to_beat(user: User, ratings: Iterable[Rating]) -> Regular | None:
    return choosing.own_next_to_beat(user, scores_of([user.pk]).get(user.pk, {}), ratings)


@register.inclusion_tag("regulars/marks.html")
def marks(number: int | None) -> dict[str, Any]:
    """`number` comes from `choosing.marks`."""
    return {"beaten": choosing.beaten_in(number), "everyone": list(REGULARS)}
