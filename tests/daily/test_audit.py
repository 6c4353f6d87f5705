import pytest
from django.core.management import CommandError, call_command
from django.db.models import F

from accounts.deletion import delete_account
from games.features.daily.audit import audit
from games.features.daily.models import Attempt, Day, Score, Streak
from tests.daily.boards import begin, first_legal, play, play_day
from tests.daily.test_days import turn_the_day


def stored():
    scores = {(day, user): round(value, 6) for day, user, value in Score.objects.values_list("day", "user", "value")}
    return scores, set(Streak.objects.values_list()), set(Attempt.objects.values_list())


def test_wrong_results_scores_and_streaks_are_named_and_rebuilt(day, mona, sami, hala, calendar, capsys):
    play_day(mona), play(begin(sami), first_legal), begin(sami)
    # The site is down for the day between.
    calendar(2)
    turn_the_day()
    play_day(mona)
    right = stored()
    assert Streak.objects.get().length == 2 and not list(audit())
    damages = {
        "The daily board of match": lambda: Attempt.objects.filter(user=sami).update(result=99),
        f"The daily score of mona on {day}": lambda: Score.objects.filter(user=mona).update(value=F("value") + 1),
        f"{sami} on {day}: it is none": lambda: Score.objects.filter(user=sami).delete(),
        "The daily score of hala": lambda: Score.objects.create(day=day, user=hala, value=5),
        "The daily streak of mona: it is 3 up to": lambda: Streak.objects.update(length=3),
        "The daily streak of mona: it is none": lambda: Streak.objects.all().delete(),
        f"The daily streak of {sami}": lambda: Streak.objects.create(user=sami, length=1, last_day=day.date),
    }
    for finding, damage in damages.items():
        damage()
        with pytest.raises(CommandError):
            call_command("audit")
        assert finding in capsys.readouterr().out
        call_command("audit", "--rebuild")
        assert stored() == right

    between = Day.objects.create(date=day.date + (Streak.objects.get().last_day - day.date) / 2, void=True)
    assert not list(audit())
    Day.objects.filter(pk=between.pk).update(void=False)
    assert ["results give 1 up to" in finding for finding in audit()] == [True]
    delete_account(mona)
    assert not list(audit())


def test_a_day_that_was_voided_after_a_player_had_finished_it_is_no_fault(day, mona):
    play_day(mona)
    Day.objects.update(void=True)
    assert not list(audit())
