"""Finds the matches of the strikes that were stored without one, so that voiding any of them takes its strike back.

They are taken to be the player's latest matches with strangers that they left too early or did not come to.
"""

from django.db import migrations
from django.db.models import Q

MOVES_A_ROUND = 48


def _was_offence(seat):
    match = seat.match
    if seat.left_why != "resigned" or match.players > 2:
        return True
    return match.moves.count() < (MOVES_A_ROUND if match.target else MOVES_A_ROUND // 2)


def link_strikes(apps, _):
    no_show = Q(match__origin="quick", match__end_reason="expired", away_since__isnull=False, seed="")
    seats = apps.get_model("games", "Seat").objects.filter(
        Q(left_why__in=("resigned", "timeout")) | no_show, match__listed=True, match__origin__in=("quick", "table")
    )
    for quitter in list(apps.get_model("quitters", "Quitter").objects.all()):
        if not (unlinked := [strike for strike in quitter.history if strike["match"] is None]):
            continue
        at = unlinked[-1]["at"]
        linked = [strike["match"] for strike in quitter.history if strike["match"]]
        own = seats.filter(Q(left_at__lte=at) | Q(ended_at__lte=at), user=quitter.pk).exclude(match__in=linked)
        found = [seat.match for seat in own.select_related("match").order_by("-match") if _was_offence(seat)]
        # The migration before this one has taken back the latest, if it was void.
        if found and found[0].voided_at and not any(one["at"] == at and one["match"] for one in quitter.history):
            found.pop(0)
        for strike, match in zip(reversed(unlinked), found):
            strike["match"] = match.pk
            if match.voided_at:
                quitter.history.remove(strike)
                quitter.strikes, quitter.kept_out_until = max(0, quitter.strikes - 1), None
        quitter.save()


class Migration(migrations.Migration):
    dependencies = [("quitters", "0002_history")]

    operations = [migrations.RunPython(link_strikes, migrations.RunPython.noop)]
