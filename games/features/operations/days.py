"""Counts players, sign-ups and matches by day. A day that is over is stored, and its matches are never read again."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime, timedelta

from django.db import transaction
from django.db.models import Count, F, Max, Q, QuerySet

from accounts.models import User
from basra_site.web.dates import ONE_DAY, counting_in, date_in_query, end_of, site_date, start_of
from games.extension import Voided, ZoneChange, counted_seats, not_void
from games.models import Match, Seat, Status

from .models import Day

# A match that ends at midnight may commit a little later.
SETTLES_AFTER = timedelta(minutes=10)
BEFORE_ALL = date(1970, 1, 1)
TOTALS = ("players", "sign_ups", "matches")


def latest_days(count: int, now: datetime) -> list[Day]:
    """This many days in order, ending with today so far."""
    stored = store_ended_days(now)
    today = site_date(now)
    dates = _dates(today - (count - 1) * ONE_DAY, today)
    known = {day.date: day for day in Day.objects.filter(date__gte=dates[0]).defer("unended_match_ids")}
    known |= _count_after(stored, today)
    return [known.get(one) or Day(date=one) for one in dates]


def store_ended_days(now: datetime) -> Day:
    """Returns the latest stored day. Two processes that do this at once store the same totals."""
    last_date = site_date(now - SETTLES_AFTER) - ONE_DAY
    stored = Day.objects.order_by("date").last() or Day(date=BEFORE_ALL)
    if stored.date >= last_date:
        return stored
    days = _count_after(stored, last_date)
    latest = days.setdefault(last_date, Day(date=last_date))
    end, uncounted = end_of(last_date), _uncounted_matches(stored)
    highest = uncounted.filter(ended_at__lt=end).aggregate(id=Max("id"))["id"] or 0
    latest.last_match_id = max(highest, stored.last_match_id)
    unended = uncounted.filter(Q(ended_at=None) | Q(ended_at__gte=end), id__lte=latest.last_match_id)
    latest.unended_match_ids = list(unended.values_list("id", flat=True))
    with transaction.atomic():
        Day.objects.bulk_create([days[one] for one in sorted(days)], ignore_conflicts=True)
    return latest


def recount_days(change: ZoneChange) -> None:
    """What has since been erased cannot be counted again, so it stays on its date."""
    if not (stored := {day.date: day for day in Day.objects.all()}):
        return
    with counting_in(change.old_zone):
        countable = _count_after(Day(date=BEFORE_ALL), max(stored))
    Day.objects.all().delete()
    last_date = store_ended_days(change.now).date
    for one, old in stored.items():
        still_there = countable.get(one, Day())
        erased = {name: max(getattr(old, name) - getattr(still_there, name), 0) for name in TOTALS}
        if any(erased.values()):
            kept_on = Day.objects.get_or_create(date=min(one, last_date))[0].date
            Day.objects.filter(date=kept_on).update(**{name: F(name) + count for name, count in erased.items()})


def take_out(voided: Voided) -> None:
    """From the stored days: the void matches, and the players who had no other match that day."""
    by_date: dict[date, list[Seat]] = defaultdict(list)
    for seat in Seat.objects.filter(match__in=voided.match_ids):
        by_date[site_date(seat.ended_at)].append(seat)
    for day in Day.objects.filter(date__in=by_date).order_by("date").select_for_update():
        players = {seat.user_id for seat in by_date[day.date] if seat.user_id}
        others = Seat.objects.filter(
            counted_seats(), user__in=players, ended_at__gte=start_of(day.date), ended_at__lt=end_of(day.date)
        )
        day.players = max(0, day.players - len(players - set(others.values_list("user", flat=True))))
        day.matches = max(0, day.matches - len({seat.match_id for seat in by_date[day.date]}))
        day.save(update_fields=["players", "matches"])


def audit() -> Iterator[str]:
    for one, name, stored, nearest in _wrong_totals():
        bound = "" if name == "matches" else "at least " if stored < nearest else "at most "
        yield f"The activity of {one}: it has {stored} {name.replace('_', '-')}, but {bound}{nearest} count."


def rebuild() -> None:
    for one, name, stored, nearest in list(_wrong_totals()):
        Day.objects.get_or_create(date=one)
        Day.objects.filter(date=one, **{name: stored}).update(**{name: nearest})


def _wrong_totals() -> Iterator[tuple[date, str, int, int]]:
    """Each one's date, name and value, and the nearest value that could be right.

    Only matches can be counted again exactly. A guest who has since signed in was a player of their own, and a deleted
    account looks the same as a guest who was cleared away.
    """
    if not (stored := Day.objects.defer("unended_match_ids").in_bulk()):
        return
    last_date = max(stored)
    counted = _count_after(Day(date=BEFORE_ALL), last_date)
    gone = User.objects.filter(deleted_at__isnull=False, date_joined__lt=end_of(last_date))
    deleted = dict(gone.values_list(date_in_query("date_joined", BEFORE_ALL, last_date)).annotate(Count("id")))
    since = Day.objects.defer("unended_match_ids").in_bulk()
    for one in sorted(stored.keys() | counted.keys()):
        day, right = stored.get(one, Day()), counted.get(one, Day())
        nearest = {
            "players": max(day.players, right.players),
            "sign_ups": min(max(day.sign_ups, right.sign_ups - deleted.get(one, 0)), right.sign_ups),
            "matches": right.matches,
        }
        for name in TOTALS:
            # A day that has changed since had a match voided meanwhile.
            if getattr(since.get(one, Day()), name) == getattr(day, name) != nearest[name]:
                yield one, name, getattr(day, name), nearest[name]


def _count_after(stored: Day, last_date: date) -> dict[date, Day]:
    """The days after the stored one on which anything happened, unsaved."""
    span = end_of(stored.date), end_of(last_date) - timedelta.resolution
    ended, joined = (date_in_query(field, stored.date, last_date) for field in ("ended_at", "date_joined"))
    matches = _uncounted_matches(stored).filter(not_void(), ended_at__range=span, status=Status.FINISHED)
    seats = Seat.objects.filter(_uncounted("match_id", stored), counted_seats(), ended_at__range=span)
    accounts = User.objects.filter(guest_name="", date_joined__range=span)
    days: dict[date, Day] = {}
    for field, totals in {
        "matches": matches.values_list(ended).annotate(Count("id")),
        "players": seats.values_list(ended).annotate(Count("user", distinct=True)),
        "sign_ups": accounts.values_list(joined).annotate(Count("id")),
    }.items():
        for one, total in totals:
            setattr(days.setdefault(one, Day(date=one)), field, total)
    return days


def _uncounted(id_field: str, stored: Day) -> Q:
    """Matches have no index on their end, so they are found by id."""
    return Q(**{f"{id_field}__gt": stored.last_match_id}) | Q(**{f"{id_field}__in": stored.unended_match_ids})


def _uncounted_matches(stored: Day) -> QuerySet[Match]:
    return Match.objects.filter(_uncounted("id", stored))


def _dates(first: date, last: date) -> list[date]:
    return [first + offset * ONE_DAY for offset in range((last - first).days + 1)]
