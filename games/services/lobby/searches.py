"""The search behind a match against the regulars, which its table's socket keeps going, and what a seeker is shown."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import User
from games.engine.rules import Rules
from games.models import Answer, Match, Offer, OfferSeat, Seek, Seeking, Status
from games.services.matches.blocks import hidden_by_viewer
from games.services.matches.changes import announce_lobby
from games.services.matches.table import TableInfo

from . import quick_match, seeks
from .seekers import PATIENCE

# For this long after an offer closes, its people are told why.
TIME_TO_TELL = timedelta(seconds=6)


class Asked(NamedTuple):
    seat: OfferSeat
    seek: Seek


class Search(NamedTuple):
    """One player's. With no seek they are not looking."""

    seek: Seek | None = None
    # The offer that is open, with their own seat in it and the other people.
    offer: Offer | None = None
    own: OfferSeat | None = None
    others: tuple[Asked, ...] = ()
    # The table that they have agreed to, until it is dealt.
    found: Match | None = None
    # Their seat in an offer that has just come to nothing.
    lapsed: OfferSeat | None = None


def may_search_behind(info: TableInfo, user_id: int | None) -> bool:
    """Whether this player sits with the regulars alone, at a table that can be put aside."""
    is_alone = info.is_with_regulars and info.user_ids == (user_id,)
    return is_alone and info.rules.preset.is_basra and not (info.pace or info.days)


def search_behind(user: User, rules: Rules, now: datetime) -> Match | None:
    """Start the search, or go on with it. Gives the table, if pairing has taken the player's seek meanwhile."""
    preset, teams = rules.preset.name, rules.teams
    own = Seek.objects.filter(user=user, preset=preset, teams=teams, match=None).first()
    if own and own.how == Seeking.BEHIND and now - own.seen_at < quick_match.REFRESH:
        return None
    if own is None or own.seen_at < now - PATIENCE:
        own = quick_match.new_seek(user, preset, teams, Seeking.BEHIND, now)
    own.how, own.seen_at = Seeking.BEHIND, now
    with transaction.atomic():
        # This waits for any pairing that holds the seek, which the next query then sees.
        seeks.store(own, user)
        if match := quick_match.table_found(user, now):
            Seek.objects.filter(user=user).delete()
        seeks.tell_pages([user.pk])
    return match


def _unlocked(user_ids: Collection[int]) -> QuerySet[Seek]:
    behind = Seek.objects.filter(user__in=user_ids, how=Seeking.BEHIND)
    return Seek.objects.filter(pk__in=behind.select_for_update(skip_locked=True).values("pk"))


def keep_going(user_ids: Collection[int], now: datetime) -> None:
    """These players have such a table open."""
    seen = dict(Seek.objects.filter(user__in=user_ids, how=Seeking.BEHIND).values_list("user", "seen_at"))
    if due := [user_id for user_id, seen_at in seen.items() if now - seen_at >= PATIENCE / 4]:
        with transaction.atomic():
            _unlocked(due).update(seen_at=now)
            if min(seen.values()) < now - PATIENCE:
                announce_lobby((), listed=True)


def pause(user_ids: Collection[int], now: datetime) -> None:
    """These players have closed it, so they are offered to nobody until they are back."""
    with transaction.atomic():
        if _unlocked(user_ids).update(seen_at=now - PATIENCE - timedelta(seconds=1)):
            announce_lobby((), listed=True)


def searches_of(user_ids: Collection[int], now: datetime) -> dict[int, Search]:
    """Leaves out those who have nothing to be shown."""
    running = Seek.objects.filter(Q(how=Seeking.BEHIND) | Q(seen_at__gte=now - PATIENCE), match=None)
    found = {seek.user_id: Search(seek) for seek in running.filter(user__in=user_ids)}
    current = Q(offer__closed_at=None) | Q(offer__closed_at__gt=now - TIME_TO_TELL)
    seats = OfferSeat.objects.filter(current | Q(offer__match__status=Status.WAITING), user__in=user_ids)
    latest = {seat.user_id: seat for seat in seats.select_related("offer__match").order_by("pk")}
    people = _people_of([seat.offer_id for seat in latest.values() if not seat.offer.closed_at], running)
    hidden = hidden_by_viewer(list(latest))
    for user_id, seat in latest.items():
        offer, search = seat.offer, found.get(user_id, Search())
        others = tuple(one for one in people[offer.pk] if one.seat.user_id not in {user_id, *hidden.get(user_id, ())})
        if offer.match:
            found[user_id] = search._replace(found=offer.match if offer.match.status == Status.WAITING else None)
        elif offer.closed_at:
            found[user_id] = search._replace(lapsed=seat)
        elif search.seek and len(others) == offer.people - 1 and seat.answer != Answer.DECLINED:
            found[user_id] = search._replace(offer=offer, own=seat, others=others)
    return found


def _people_of(offer_ids: list[int], running: QuerySet[Seek]) -> dict[int, list[Asked]]:
    seats = list(OfferSeat.objects.filter(offer__in=offer_ids).select_related("user").order_by("index"))
    theirs = {seek.user_id: seek for seek in running.filter(user__in=[seat.user_id for seat in seats])}
    people = defaultdict(list)
    for seat in seats:
        if seat.user_id in theirs:
            people[seat.offer_id].append(Asked(seat, theirs[seat.user_id]))
    return people
