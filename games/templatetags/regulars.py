"""The regulars' parts of other pages."""

from typing import Any

from django import template
from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from games.bots.regulars import REGULARS, Regular
from games.services.matches.scores import scores_of
from games.services.regulars import choosing

register = template.Library()


@register.simple_tag
def next_to_beat(user: User | AnonymousUser) -> Regular | None:
    if not isinstance(user, User):
        return choosing.next_to_beat({}, may_be_rated=False)
    return choosing.next_to_beat(scores_of([user.pk]).get(user.pk, {}), may_be_rated=user.may_be_rated)


@register.inclusion_tag("regulars/marks.html")
def marks(number: int | None) -> dict[str, Any]:
    """`number` comes from `choosing.marks`."""
    return {"beaten": choosing.beaten_in(number), "everyone": list(REGULARS)}
