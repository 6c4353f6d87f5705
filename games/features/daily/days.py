"""Opening today, and closing the days before it. Any process may do either, at any time."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction

from basra_site.web.dates import ONE_DAY, site_date
from games.extension import end_match, sweep
from games.models import EndReason, Status

from .models import BOARDS, Attempt, Board, Day, Score
from .scores import scores_of

# Time for a board that was finished just before midnight to be committed.
SETTLES_AFTER = timedelta(seconds=30)
MOST_AT_ONCE = 10


def today(now: datetime) -> Day:
    date = site_date(now)
    while day := Day.objects.filter(date=date).first():
        if not day.has_ended(now):
            return day
        date += ONE_DAY
    with transaction.atomic():
        day, is_new = Day.objects.get_or_create(date=date, defaults={"preset": settings.SITE_PRESET})
        if is_new:
            Board.objects.bulk_create(Board(day=day, number=number) for number in BOARDS)
        return day


def call_off_unfinished(now: datetime) -> bool:
    """Ends a few of the boards that earlier days left unfinished. Gives whether there may be more."""
    unfinished = Attempt.objects.filter(board__day__closed=False, practice=False, result=None)
    stale = unfinished.filter(board__day__lt=site_date(now), match__status=Status.PLAYING)
    ids = stale.values_list("match", flat=True)
    return sweep(ids, lambda table: table.info.has_ended or end_match(table, EndReason.ABANDONED, now), MOST_AT_ONCE)


def have_ended(now: datetime) -> list[Day]:
    """Those that are ready to be closed."""
    over = Day.objects.filter(closed=False, date__lt=site_date(now - SETTLES_AFTER))
    return list(over.exclude(boards__awaits_bots=True))


def close_days(now: datetime) -> None:
    for day in have_ended(now):
        scores = {} if day.void else scores_of([day.date])
        with transaction.atomic():
            if Day.objects.filter(pk=day.pk, closed=False).update(closed=True):
                rows = (Score(day=day, user_id=user_id, value=value) for user_id, value in scores.items())
                Score.objects.bulk_create(rows, batch_size=2000)
