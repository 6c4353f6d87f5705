from django import template
from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from games.models import Career

register = template.Library()


@register.filter
def is_newcomer(user: User | AnonymousUser) -> bool:
    """Whether this is a player who has yet to finish a match."""
    return user.is_authenticated and not Career.objects.filter(pk=user.pk, played__gt=0).exists()
