"""What a tournament's rounds are called."""

from django.utils.translation import gettext, pgettext


def round_name(number: int) -> str:
    return pgettext("tournament", "Round %(number)s") % {"number": number}


def knockout_round_name(number: int, rounds: int) -> str:
    late = {0: gettext("Final"), 1: gettext("Semi-finals"), 2: gettext("Quarter-finals")}
    return late.get(rounds - number) or round_name(number)
