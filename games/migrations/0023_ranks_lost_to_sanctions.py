"""Gives back the exemptions and the places among past winners that players missed while they were banned or barred.

Who was under a sanction is not stored here, so it finds whoever had earned one at the time and lacks it.
"""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db import connection, migrations
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import F, Max, Min, Q, Sum
from django.utils import timezone

GAIN = Sum(F("after") - F("before"), default=0.0)


class History:
    def __init__(self, apps):
        self.apps = apps
        self.zone = ZoneInfo(self.rows("Calendar").values_list("zone", flat=True).first() or "UTC")
        self.changes = self.rows("RatingChange").filter(match__voided_at=None)
        applied = MigrationRecorder(connection).migration_qs.filter(app="games", name="0013_count_ranks")
        # No month was closed, and the rule of independent opponents did not begin, before this.
        self.upgraded = applied.values_list("applied", flat=True).first() or timezone.now()
        firsts = self.rows("RatingChange").values("user").annotate(first=Min("created_at")).order_by("first")
        tenth = [row["first"] for row in firsts[9:10]]
        self.rule_began = max(*tenth, self.upgraded) if tenth else None

    def rows(self, model):
        return self.apps.get_model("games", model).objects

    def start_of(self, month):
        return datetime.combine(month, time.min, self.zone)

    def had_opponents(self, user_id, moment):
        """Whether the player had two independent opponents by then."""
        changes, seats = self.changes.filter(created_at__lt=moment), self.rows("Seat")
        own = seats.filter(match__in=changes.filter(user=user_id).values("match"))
        places = dict(own.filter(user=user_id).values_list("match", "index"))
        rated = own.filter(match__rating_changes__user=F("user")).values_list("match", "match__teams", "index", "user")
        met = {
            other
            for match_id, teams, index, other in rated
            if other != user_id and not (teams and index % 2 == places[match_id] % 2)
        }
        elsewhere = changes.filter(user__in=met).exclude(match__in=seats.filter(user=user_id).values("match"))
        return elsewhere.values("user").distinct().count() >= 2


def restore_exemptions(history):
    if not (began := history.rule_began):
        return
    ratings, earlier = history.rows("Rating"), history.changes.filter(created_at__lt=began)
    month = began.astimezone(history.zone).date().replace(day=1)
    for rating in list(ratings.filter(exempt=False, user__in=earlier.values("user"))):
        own = earlier.filter(user=rating.user_id, pool=rating.pool)
        if own.filter(created_at__gte=history.start_of(month)).aggregate(gain=GAIN)["gain"] > 0.5:
            ratings.filter(pk=rating.pk).update(exempt_month=month)
            ratings.filter(pk=rating.pk, month=month).update(held_back_in_month=False)
        if own.count() >= 10 and own.aggregate(last=Max("created_at"))["last"] >= began - timedelta(days=90):
            ratings.filter(user=rating.user_id).update(exempt=True, held_back=False, held_back_in_month=False)


def restore_winners(history):
    results = history.rows("MonthResult")
    for month in list(history.rows("ClosedMonth").values_list("month", flat=True)):
        end = history.start_of((month + timedelta(days=31)).replace(day=1))
        closed = max(end, history.upgraded)
        needed_none = not history.rule_began or closed < history.rule_began
        changes = history.changes.filter(created_at__gte=history.start_of(month), created_at__lt=end)
        stored = set(results.filter(month=month).values_list("rating__user", "rating__pool"))
        for pool in ("duel", "partners", "table"):
            gains = changes.filter(pool=pool).values("user").annotate(gain=GAIN).filter(gain__gt=0.5)
            for user_id, gain in list(gains.order_by("-gain").values_list("user", "gain")[:100]):
                if (user_id, pool) in stored:
                    continue
                rating = history.rows("Rating").filter(user=user_id, pool=pool)
                is_exempt = rating.filter(Q(exempt=True) | Q(exempt_month=month)).exists()
                if needed_none or is_exempt or history.had_opponents(user_id, closed):
                    results.create(rating=rating.get(), month=month, gain=gain)


def drop_unearned(history):
    """Places that rested on independent opponents from matches that are now void."""
    lacking = Q(rating__exempt=False, rating__independents__1__isnull=True)
    for result in list(history.rows("MonthResult").filter(lacking).select_related("rating")):
        end = history.start_of((result.month + timedelta(days=31)).replace(day=1))
        if history.rule_began and history.rule_began < end and result.rating.exempt_month != result.month:
            result.delete()


def restore(apps, _):
    history = History(apps)
    restore_exemptions(history)
    restore_winners(history)
    drop_unearned(history)


class Migration(migrations.Migration):
    dependencies = [("games", "0022_recount_careers")]

    operations = [migrations.RunPython(restore, migrations.RunPython.noop)]
