"""Tells those who have asked that someone is looking for a match, and a seeker's other pages of an offer."""

from collections.abc import Collection
from datetime import datetime, timedelta
from urllib.parse import urlencode

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import User
from basra_site.web.polls import any_of
from games import naming
from games.extension import PATIENCE, TIME_TO_ARRIVE, Asking, engagements, hidden_from, open_offers
from games.models import OfferSeat, Seek, Seeking

from . import store
from .kinds import Kind, Thing
from .models import Notice, SeekAlert

CHECK_SECONDS = 3
# Whoever is paired at once troubles nobody.
TOLD_AFTER = timedelta(seconds=5)
QUIET_FOR = timedelta(hours=3)
# Of one search. The people who have gone longest without being told come first.
MOST_TOLD = 10
MOST_SEEKERS_AT_ONCE = 5


def _shown_seeks(since: datetime) -> QuerySet[Seek]:
    return Seek.objects.filter(match=None, seen_at__gte=since, user__shows_online=True)


def _ways_to_seekers(reader_id: int, user_ids: Collection[int]) -> dict[int, Thing]:
    found = {}
    for seek in _shown_seeks(timezone.now() - PATIENCE).filter(user__in=user_ids):
        queue = {"preset": seek.preset, "anyone": "on"} | ({"teams": "on"} if seek.teams else {})
        seating = pgettext_lazy("your game", "Partners") if seek.teams else pgettext_lazy("your game", "Alone")
        # Lazy, since a push reads its notice before it knows the language.
        game = format_lazy("{} · {}", naming.PRESET_NAMES[seek.preset], seating)
        found[seek.user_id] = Thing(game, f"{reverse('quick_match')}?{urlencode(queue)}")
    return found


def _ways_to_offers(reader_id: int, ids: Collection[int]) -> dict[int, Thing]:
    offered = open_offers(timezone.now()).filter(pk__in=ids).values_list("pk", flat=True)
    return dict.fromkeys(offered, Thing("", reverse("play")))


SEEKER = Kind(
    "seeker",
    _("%(who)s is looking for a match: %(name)s"),
    is_request=True,
    things=_ways_to_seekers,
    buttons="notices/parts.html#stop-seek-alerts",
    push_life=timedelta(minutes=3),
)
# An offer is made only while a page that shows it is open, so it needs no push.
OFFER = Kind("offer", _("A match is on offer"), things=_ways_to_offers, skip_if="#search", push_life=timedelta())


def follow_offer(asking: Asking) -> None:
    store.follow(OFFER, asking.offer_id, [OFFER.to(user_id, about=asking.offer_id) for user_id in asking.user_ids])


@transaction.atomic
def set_alerts(user: User, is_on: bool) -> None:
    if is_on:
        SeekAlert.objects.get_or_create(user=user)
    else:
        SeekAlert.objects.filter(user=user).delete()
        store.replace(list(Notice.objects.filter(user=user, kind=SEEKER.name)), ())


def _notices() -> QuerySet[Notice]:
    return Notice.objects.filter(kind=SEEKER.name, match=None)


_any_notice, _anyone_shown = any_of(_notices), any_of(_shown_seeks)


def tell_of_seekers(now: datetime) -> None:
    """It follows from the seeks alone, so it does not matter how a search began or ended, or on which process."""
    if not (_any_notice() or _anyone_shown(now - PATIENCE)):
        return
    notices = _notices()
    # A seeker who is between two pages keeps their notices.
    if over := list(notices.exclude(about__in=_shown_seeks(now - TIME_TO_ARRIVE).values("user"))):
        store.replace(over, ())
    asked = OfferSeat.objects.filter(user=OuterRef("user"), offer__closed_at=None)
    alone = _shown_seeks(now - PATIENCE).filter(~Exists(asked), started_at__lte=now - TOLD_AFTER)
    untold = alone.exclude(how=Seeking.LOOKING).exclude(user__in=notices.values("about"))
    for seek in untold.order_by("-started_at")[:MOST_SEEKERS_AT_ONCE]:
        _tell_of(seek, now)


def _tell_of(seek: Seek, now: datetime) -> None:
    seeking = Seek.objects.filter(seen_at__gte=now - PATIENCE).values("user")
    due = SeekAlert.objects.filter(quiet_until__lte=now, user__is_active=True).exclude(user__in=seeking)
    if not due.exists():
        return
    due = due.exclude(user__in=hidden_from(seek.user_id))
    waited_longest = list(due.order_by("quiet_until").values_list("user", flat=True)[: 5 * MOST_TOLD])
    busy = engagements(waited_longest)
    if not (free := [user_id for user_id in waited_longest if user_id not in busy][:MOST_TOLD]):
        return
    with transaction.atomic():
        # Of two processes, one gets the seek, and the other then finds its notices.
        is_ours = Seek.objects.select_for_update(skip_locked=True).filter(pk=seek.pk)
        if not is_ours or Notice.objects.filter(kind=SEEKER.name, about=seek.user_id, match=None).exists():
            return
        alerts = SeekAlert.objects.select_for_update(skip_locked=True).filter(user__in=free, quiet_until__lte=now)
        told = list(alerts.values_list("user", flat=True))
        SeekAlert.objects.filter(user__in=told).update(quiet_until=now + QUIET_FOR)
        store.follow(SEEKER, seek.user_id, [SEEKER.to(pk, about=seek.user_id, who_id=seek.user_id) for pk in told])
