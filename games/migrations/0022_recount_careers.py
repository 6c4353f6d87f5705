"""Sums careers and runs of rematches again without void matches, and careers without daily boards."""

from importlib import import_module
from itertools import groupby

from django.db import migrations
from django.db.models import F

first_sum = import_module("games.migrations.0005_sum_careers")

OUTSIDE_CAREERS = ("daily", "daily-practice")


def recount(apps, user_id):
    Career, Rivalry, Seat = (apps.get_model("games", name) for name in ("Career", "Rivalry", "Seat"))
    career, rivalries = Career(user_id=user_id), {}
    history = Seat.objects.filter(match__seats__user=user_id, match__seats__ended_at__isnull=False)
    oldest_first = history.select_related("match").order_by("ended_at", "match_id", "index").iterator()
    for _, at_table in groupby(oldest_first, key=lambda seat: seat.match_id):
        seats = list(at_table)
        own = next(seat for seat in seats if seat.user_id == user_id)
        match = own.match
        career.ended, career.last_ended_at = career.ended + 1, own.ended_at
        if own.result == "aborted" or match.voided_at or match.origin in OUTSIDE_CAREERS:
            continue
        first_sum.add_to_career(career, own)
        is_public = match.listed or (match.rated and match.public_if_rated)
        career.withheld += match.rated and not is_public
        for (opponent_id, bot), result in first_sum.results_against_opponents(own, seats):
            for public in (False, True) if is_public else (False,):
                new = Rivalry(user_id=user_id, opponent_id=opponent_id, bot=bot, public=public)
                first_sum.tally(rivalries.setdefault((opponent_id, bot, public), new), result)
    career.save()
    Rivalry.objects.filter(user=user_id).delete()
    Rivalry.objects.bulk_create(rivalries.values())


def recount_careers(apps, _):
    ended = apps.get_model("games", "Seat").objects.filter(user__isnull=False, ended_at__isnull=False)
    for user_id in list(ended.order_by("user").values_list("user", flat=True).distinct()):
        recount(apps, user_id)


def recount_series(apps, _):
    seats = apps.get_model("games", "Seat").objects
    void_wins = seats.filter(match__voided_at__isnull=False, result="win").order_by("-match")
    for match_id, user_id in list(void_wins.values_list("match", "user")):
        while later := seats.filter(match__rematch_of=match_id, user=user_id, series_wins__gt=0).first():
            seats.filter(pk=later.pk).update(series_wins=F("series_wins") - 1)
            match_id = later.match_id


class Migration(migrations.Migration):
    dependencies = [("games", "0021_withheld_matches")]

    operations = [
        migrations.RunPython(recount_careers, migrations.RunPython.noop),
        migrations.RunPython(recount_series, migrations.RunPython.noop),
    ]
