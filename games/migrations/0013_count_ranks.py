"""Gives stored ratings their peak, recent changes and independent opponents, and exempts whoever has a rank."""

from collections import defaultdict
from datetime import timedelta
from itertools import groupby

from django.db import migrations
from django.db.models import Exists, OuterRef
from django.utils import timezone

FILLED = ["peak", "recent", "companions", "independents", "exempt", "exempt_month", "held_back", "held_back_in_month"]


def tables(apps):
    """Each rated match: its pool, everyone who sat in it, and the side of each player whose rating it changed."""
    change = apps.get_model("games", "RatingChange").objects.filter(match=OuterRef("match"), user=OuterRef("user"))
    seats = apps.get_model("games", "Seat").objects.filter(match__rated=True, match__status="finished")
    rows = seats.annotate(changed=Exists(change)).order_by("match")
    rows = rows.values_list("match", "match__teams", "match__players", "user", "index", "changed")
    for (_, teams, players), table in groupby(rows.iterator(), key=lambda row: row[:3]):
        sitters = [row[3:] for row in table]
        sides = {user: index % 2 if teams else index for user, index, changed in sitters if changed}
        yield "partners" if teams else "duel" if players == 2 else "table", {user for user, _, _ in sitters}, sides


def find_opponents(apps):
    """The companions of each player in each pool, and up to two independent opponents of each player."""
    companions, in_all_pools, independents = {}, {}, defaultdict(list)
    for pool, everyone, sides in tables(apps):
        for user in sides:
            others = everyone - {user}
            companions[user, pool] = companions.get((user, pool), others) & others
            in_all_pools[user] = in_all_pools.get(user, others) & others
    for _, _, sides in tables(apps):
        for user, side in sides.items():
            found = independents[user]
            for other in sides:
                if len(found) < 2 and sides[other] != side and user not in in_all_pools[other] and other not in found:
                    found.append(other)
    return companions, independents


def find_figures(apps):
    """The peak and the last ten changes of each player in each pool."""
    changes = apps.get_model("games", "RatingChange").objects.order_by("user", "pool", "matches_before")
    figures = {}
    for key, rows in groupby(changes.values_list("user", "pool", "before", "after").iterator(), lambda row: row[:2]):
        steps = [row[2:] for row in rows]
        figures[key] = max(1500.0, *(after for _, after in steps)), [after - before for before, after in steps[-10:]]
    return figures


def count_ranks(apps, schema_editor):
    ratings, now = apps.get_model("games", "Rating").objects, timezone.now()
    month = now.date().replace(day=1)
    figures, (companions, independents) = find_figures(apps), find_opponents(apps)
    rule_applies = ratings.values("user").distinct().count() >= 10
    ranked = ratings.filter(hidden=False, provisional=False, last_played_at__gte=now - timedelta(days=90))
    exempt = set(ranked.values_list("user", flat=True))
    for rating in list(ratings.all()):
        key = rating.user_id, rating.pool
        rating.peak, rating.recent = figures.get(key, (1500.0, []))
        rating.companions, rating.independents = sorted(companions.get(key, ())), independents[rating.user_id]
        rating.exempt = not rule_applies or rating.user_id in exempt
        has_gained = not rating.hidden and rating.month == month and rating.month_gain > 0.5
        rating.exempt_month = month if rule_applies and has_gained else None
        lacks = not rating.exempt and len(rating.independents) < 2
        rating.held_back = lacks and not rating.provisional
        rating.held_back_in_month = lacks and rating.exempt_month is None
        rating.save(update_fields=FILLED)


class Migration(migrations.Migration):
    dependencies = [("games", "0012_ranks_and_refunds")]

    operations = [migrations.RunPython(count_ranks, migrations.RunPython.noop)]
