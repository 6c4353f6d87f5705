"""Asks seekers about a table, and opens it once all have accepted. Any process may take any step.

Each step locks its people's seeks, and then the offer. It never waits for a seek, since pairing may hold it: the next
run of `advance` tries again.
"""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from basra_site.web.hooks import Hook
from basra_site.web.polls import any_of
from games.engine.errors import N_
from games.engine.rules import Rules
from games.models import Answer, Offer, OfferSeat, Seat, Seek, Seeking
from games.services.matches.blocks import blocks_among
from games.services.matches.bot_levels import company_for
from games.services.matches.live_match import engagements
from games.services.matches.opening import Options, open_match
from games.services.refusals import RefusedError
from games.services.regulars import regular_near

from . import seeks
from .groups import APART_IF_DECLINED, Group, groups_to_ask
from .quick_match import QUICK_MATCH
from .seekers import PATIENCE

TIME_TO_ANSWER = timedelta(seconds=30)
# A search behind a match ends when its player has missed this many, since they have probably walked away.
MOST_MISSED = 2


class Asking(NamedTuple):
    offer_id: int
    # Those who have yet to answer. Nobody, once it has closed.
    user_ids: list[int]


# Sent under the offer's lock, whenever it is made, answered or closed.
offer_changed = Hook[Asking]()


def open_offers(now: datetime) -> QuerySet[Offer]:
    return Offer.objects.filter(closed_at=None, expires_at__gt=now)


def _still_open() -> QuerySet[Offer]:
    return Offer.objects.filter(closed_at=None)


_any_is_open = any_of(_still_open)


def advance(now: datetime) -> None:
    """Settle the open offers that can be, and make new ones."""
    if _any_is_open():
        for offer in _still_open().prefetch_related("seats"):
            _settle(offer, now)
    for group in groups_to_ask(now):
        _ask(group, now)


def answer(user_id: int, offer_id: int, accepts: bool) -> None:
    """Someone who has accepted may still decline, until the last of the others accepts."""
    now = timezone.now()
    with transaction.atomic():
        own = OfferSeat.objects.filter(offer=offer_id, user=user_id)
        offer = Offer.objects.select_for_update().filter(pk__in=own.values("offer")).first()
        if offer and offer.closed_at is None and now < offer.expires_at:
            own.exclude(answer=Answer.DECLINED).update(answer=Answer.ACCEPTED if accepts else Answer.DECLINED)
            _announce(offer)
        elif accepts and not (offer and offer.match_id):
            raise RefusedError(N_("that match is no longer on offer"))
        else:
            return
    _settle(offer, now)


def forget_old_offers(now: datetime) -> None:
    Offer.objects.filter(closed_at__lt=now - APART_IF_DECLINED).delete()


def _lock(seen: Collection[Seek]) -> dict[int, Seek] | None:
    """These seeks as they are now, by user id; or None if any is taken, or has changed."""
    rows = Seek.objects.select_for_update(skip_locked=True).filter(pk__in=[seek.pk for seek in seen], match=None)
    locked = {seek.user_id: seek for seek in rows}
    return locked if {_terms(seek) for seek in locked.values()} == {_terms(seek) for seek in seen} else None


def _terms(seek: Seek) -> tuple[object, ...]:
    return seek.user_id, seek.preset, seek.teams, seek.how


@transaction.atomic
def _ask(group: Group, now: datetime) -> None:
    people = _lock(group.seeks.values())
    if people is None or OfferSeat.objects.filter(user__in=people, offer__closed_at=None).exists():
        return
    offer = Offer.objects.create(
        preset=group.preset,
        teams=group.teams,
        people=len(people),
        unrated_because=group.unrated_because,
        expires_at=now + TIME_TO_ANSWER,
    )
    OfferSeat.objects.bulk_create(
        OfferSeat(
            offer=offer, user=seek.user, index=index, answer=Answer.ACCEPTED if group.is_as_sought(seek, now) else ""
        )
        for index, seek in group.seeks.items()
    )
    _announce(offer)


def _settle(offer: Offer, now: datetime) -> None:
    seats = list(offer.seats.all())
    seen = {seek.user_id: seek for seek in Seek.objects.filter(user__in=[one.user_id for one in seats], match=None)}
    # Most runs find nothing to do, and take no lock.
    if _why_closed(offer, seats, seen, now) is None and not _is_agreed(seats, seen, now):
        return
    with transaction.atomic():
        people = _lock(seen.values())
        if people is None or not Offer.objects.select_for_update().filter(pk=offer.pk, closed_at=None):
            return
        seats = list(OfferSeat.objects.filter(offer=offer).select_related("user").order_by("index"))
        if (answers := _why_closed(offer, seats, people, now)) is not None:
            _note_answers(offer, answers, people)
        elif _is_agreed(seats, people, now):
            offer.match_id = _open_table(offer, seats, now)
        else:
            return
        offer.closed_at = now
        offer.save(update_fields=["closed_at", "match"])
        _announce(offer)


def _why_closed(
    offer: Offer, seats: Sequence[OfferSeat], people: Mapping[int, Seek], now: datetime
) -> dict[int, Answer] | None:
    """None while the offer stands. Otherwise, what to note of those who let it go."""
    user_ids = [seat.user_id for seat in seats]
    if len(seats) < offer.people or any(seat.answer == Answer.DECLINED for seat in seats) or blocks_among(user_ids):
        return {}
    busy = engagements(user_ids)
    # The longer patience lets a page reload.
    if gone := [pk for pk in user_ids if pk in busy or pk not in people or people[pk].seen_at < now - 2 * PATIENCE]:
        return dict.fromkeys(gone, Answer.LEFT)
    return {seat.user_id: Answer.MISSED for seat in seats if not seat.answer} if now >= offer.expires_at else None


def _is_agreed(seats: Sequence[OfferSeat], people: Mapping[int, Seek], now: datetime) -> bool:
    return all(seat.answer == Answer.ACCEPTED and people[seat.user_id].seen_at >= now - PATIENCE for seat in seats)


def _note_answers(offer: Offer, answers: Mapping[int, Answer], people: Mapping[int, Seek]) -> None:
    for user_id, given in answers.items():
        own = OfferSeat.objects.filter(user=user_id)
        is_idle = given == Answer.MISSED and people[user_id].how == Seeking.BEHIND
        if is_idle:
            earlier = own.filter(answer=Answer.MISSED, offer__closed_at__gte=people[user_id].started_at)
            is_idle = earlier.count() + 1 >= MOST_MISSED
        own.filter(offer=offer).update(answer=Answer.IDLE if is_idle else given)
        if is_idle:
            people[user_id].delete()


def _open_table(offer: Offer, asked: Sequence[OfferSeat], now: datetime) -> int:
    rules = Rules.of(offer.preset, 4 if offer.teams else 2, offer.teams)
    seats = [Seat(index=seat.index, user=seat.user) for seat in asked]
    if free := sorted(set(range(rules.players)) - {seat.index for seat in asked}):
        regulars = company_for(regular_near(asked[0].user).id, ())
        seats += [Seat(index=index, bot=bot) for index, bot in zip(free, regulars, strict=False)]
    seeks.drop_paired([seat.user_id for seat in asked])
    return open_match(QUICK_MATCH, Options(rules, rated=not offer.unrated_because), seats, now).id


def _announce(offer: Offer) -> None:
    answers = dict(OfferSeat.objects.filter(offer=offer).values_list("user", "answer"))
    offer_changed.send(Asking(offer.pk, [pk for pk, given in answers.items() if not (given or offer.closed_at)]))
    seeks.tell_pages(answers)
