"""Sums the careers of matches that ended before careers were stored.

It repeats the logic of the service on purpose: the service may change, and this must not.
"""

from itertools import groupby

from django.db import migrations


def tally(row, result):
    row.played += 1
    row.wins += result == "win"
    row.draws += result == "draw"
    row.losses += result == "loss"


def add_to_career(career, own):
    tally(career, own.result)
    career.left += bool(own.left_why)
    career.basras += own.basras or 0
    career.rounds += own.rounds or 0
    career.streak = career.streak + 1 if own.result == "win" else 0
    career.best_streak = max(career.best_streak, career.streak)


def finish(seat):
    """Lower is better. Whoever left is behind everyone who stayed."""
    return bool(seat.left_why), seat.place or 0


def results_against_opponents(own, seats):
    # Several bots of one level are one opponent: the best placed of them.
    best = {}
    for seat in seats:
        if seat is not own and not (own.match.teams and seat.index % 2 == own.index % 2):
            who = (seat.user_id, seat.bot)
            best[who] = min(finish(seat), best.get(who, finish(seat)))
    for who, theirs in best.items():
        yield who, "win" if finish(own) < theirs else "loss" if finish(own) > theirs else "draw"


def sum_careers(apps, _):
    Career, Rivalry, Seat = (apps.get_model("games", name) for name in ("Career", "Rivalry", "Seat"))
    ended = Seat.objects.filter(user__isnull=False, ended_at__isnull=False)
    for user_id in list(ended.order_by("user").values_list("user", flat=True).distinct()):
        career, rivalries = Career(user_id=user_id), {}
        history = Seat.objects.filter(match__seats__user=user_id, match__seats__ended_at__isnull=False)
        oldest_first = history.select_related("match").order_by("ended_at", "match_id", "index").iterator()
        for _, at_table in groupby(oldest_first, key=lambda seat: seat.match_id):
            seats = list(at_table)
            own = next(seat for seat in seats if seat.user_id == user_id)
            career.ended += 1
            if own.result == "aborted":
                continue
            add_to_career(career, own)
            for (opponent_id, bot), result in results_against_opponents(own, seats):
                for public in (False, True) if own.match.listed else (False,):
                    new = Rivalry(user_id=user_id, opponent_id=opponent_id, bot=bot, public=public)
                    tally(rivalries.setdefault((opponent_id, bot, public), new), result)
        career.save()
        Rivalry.objects.bulk_create(rivalries.values())


def forget_careers(apps, _):
    for name in ("Career", "Rivalry"):
        apps.get_model("games", name).objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("games", "0004_careers")]

    operations = [migrations.RunPython(sum_careers, forget_careers)]
