"""What the core's pages show of follows and blocks."""

from django import template
from django.db.models import Value

from accounts.models import Challengers, User
from games.features.social.friends import Friend, friends_of
from games.features.social.models import Block
from games.features.social.relations import follows_of

register = template.Library()

ON_HOME_PAGE = 3


@register.simple_tag
def relation(user: User, other: User) -> str:
    """One of "blocked", "followed" or nothing."""
    if not user.is_authenticated:
        return ""
    blocked = Block.objects.filter(user=user, other=other).values_list(Value("blocked"), flat=True)
    followed = follows_of(user.pk).filter(other=other).values_list(Value("followed"), flat=True)
    return min(blocked.union(followed), default="")


@register.simple_tag
def first_friends(user: User) -> list[Friend]:
    return friends_of(user)[:ON_HOME_PAGE]


@register.simple_tag
def blocked_by(user: User) -> list[User]:
    return [block.other for block in Block.objects.filter(user=user).select_related("other").order_by("-pk")]


@register.simple_tag
def challenger_choices() -> list[tuple[str, str]]:
    return [(value, str(label)) for value, label in Challengers.choices]
