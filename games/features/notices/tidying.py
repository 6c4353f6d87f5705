"""Clears what is left by players and browsers that never come back."""

from datetime import datetime, timedelta

from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef

from .kinds import known_kinds
from .models import Notice, PushToken, Subscription
from .push.keys import TOKEN_LIFE

NEWS_KEPT_FOR = timedelta(days=365)
MOST_CLEARED_AT_ONCE = 200


def clear_old(now: datetime) -> bool:
    news = [name for name, kind in known_kinds().items() if kind.is_news]
    session = Session.objects.filter(pk=OuterRef("session_key"), expire_date__gt=now)
    has_more = False
    for old in (
        Notice.objects.filter(kind__in=news, created_at__lt=now - NEWS_KEPT_FOR),
        Subscription.objects.filter(~Exists(session)),
        PushToken.objects.filter(made_at__lt=now - TOKEN_LIFE),
    ):
        if found := list(old.values_list("pk", flat=True)[:MOST_CLEARED_AT_ONCE]):
            old.filter(pk__in=found).delete()
        has_more |= len(found) == MOST_CLEARED_AT_ONCE
    return has_more
