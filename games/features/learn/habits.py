"""The kinds of mistake that a player can make a habit of."""

from typing import NamedTuple

from django.http import Http404, HttpRequest
from django.utils.translation import gettext_noop

from games.analysis.reasons import Why


class Habit(NamedTuple):
    slug: str
    name: str
    reasons: tuple[Why, ...]


HABITS = (
    Habit("open-basra", gettext_noop("Leaving a basra open"), (Why.LEFT_BASRA, Why.GAVE_BASRA)),
    Habit(
        "missed-capture",
        gettext_noop("Missing a basra or a better capture"),
        (Why.MISSED_BASRA, Why.MISSED_CAPTURE, Why.SMALLER_CAPTURE, Why.OTHER_CAPTURE),
    ),
    Habit("wasted-jack", gettext_noop("Wasting a jack or the komi"), (Why.WASTED_SWEEPER, Why.BURNT_SWEEPER)),
    Habit("gifts", gettext_noop("Giving away cards that score"), (Why.GAVE_AWAY, Why.LEFT_POINTS)),
    Habit("risky-lay", gettext_noop("Laying a risky card"), (Why.RISKY_LAY, Why.RICHER_FLOOR, Why.GAVE_CAPTURE)),
    Habit(
        "no-plan",
        gettext_noop("Not planning the hand"),
        (Why.HASTY_CAPTURE, Why.MISSED_PAIR, Why.MISSED_SET_UP, Why.LONG_RUN),
    ),
    Habit(
        "last-deal",
        gettext_noop("Not counting the last deal"),
        (Why.BETTER_FINISH, Why.LAST_CAPTURE, Why.LOST_POINT_CARDS, Why.OUR_LATER_BASRA, Why.THEIR_LATER_BASRA),
    ),
)


def asked_habit(request: HttpRequest) -> Habit | None:
    """A run of puzzles for one habit carries it from page to page, as `?habit=`."""
    slug = request.GET.get("habit", "")
    habit = next((habit for habit in HABITS if habit.slug == slug), None)
    if slug and not habit:
        raise Http404
    return habit
