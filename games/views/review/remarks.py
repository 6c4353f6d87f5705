"""A move's grade and its reason, in the player's language."""

from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext, ngettext_lazy, pgettext_lazy

from games.analysis.grades import Grade, Verdict
from games.analysis.reasons import Reason, Why

from .words import pips, sentence, written

VERDICT_NAMES = {
    Verdict.FORCED: pgettext_lazy("grade", "No choice"),
    Verdict.BEST: pgettext_lazy("grade", "Best move"),
    Verdict.GOOD: pgettext_lazy("grade", "Good move"),
    Verdict.INACCURACY: pgettext_lazy("grade", "Inaccuracy"),
    Verdict.MISTAKE: pgettext_lazy("grade", "Mistake"),
    Verdict.BLUNDER: pgettext_lazy("grade", "Blunder"),
}
SIGNS = {Verdict.BEST: "✓", Verdict.INACCURACY: "?!", Verdict.MISTAKE: "?", Verdict.BLUNDER: "??"}

SENTENCES = {
    Why.MISSED_BASRA: gettext_noop("%(card)s would have made a basra with %(cards)s, worth %(points)s."),
    Why.LEFT_BASRA: gettext_noop("This left %(sum)s open to a basra, with %(of_rank)s unseen."),
    Why.WASTED_SWEEPER: gettext_noop("%(card)s was worth keeping: it took only %(so_many)s."),
    Why.BURNT_SWEEPER: gettext_noop("This wasted %(card)s on an empty floor."),
    Why.GAVE_AWAY: gettext_noop("This laid %(card)s, worth %(points)s, where it could be taken."),
    Why.LEFT_POINTS: gettext_noop("This left %(card)s, worth %(points)s, which could have been taken."),
    Why.MISSED_CAPTURE: gettext_noop("%(card)s could have taken %(cards)s."),
    Why.SMALLER_CAPTURE: gettext_noop("%(card)s would have taken more: %(cards)s."),
    Why.HASTY_CAPTURE: gettext_noop("Taking %(cards)s could wait: laying %(card)s first was better."),
    Why.MISSED_PAIR: gettext_noop("The hand held %(of_rank)s: lay %(card)s, and another may take it back."),
    Why.MISSED_SET_UP: gettext_noop("Laying %(card)s would have set up %(cards)s for another card in the hand."),
    Why.RISKY_LAY: gettext_noop("With %(of_rank)s unseen, this card was easily taken; %(card)s was safer to lay."),
    Why.RICHER_FLOOR: gettext_noop("This left %(cards)s, which offers the next player more."),
    Why.BETTER_FINISH: gettext_noop("In the last deal every card is known, and %(card)s leads to a better finish."),
    Why.LONG_RUN: gettext_noop("%(card)s does better over the rest of the round."),
}

# Each rank has its own plural forms, because Arabic says "two sevens" in one word.
_OF_RANK = {
    "A": ngettext_lazy("one ace", "%(count)s aces", "count"),
    "2": ngettext_lazy("one two", "%(count)s twos", "count"),
    "3": ngettext_lazy("one three", "%(count)s threes", "count"),
    "4": ngettext_lazy("one four", "%(count)s fours", "count"),
    "5": ngettext_lazy("one five", "%(count)s fives", "count"),
    "6": ngettext_lazy("one six", "%(count)s sixes", "count"),
    "7": ngettext_lazy("one seven", "%(count)s sevens", "count"),
    "8": ngettext_lazy("one eight", "%(count)s eights", "count"),
    "9": ngettext_lazy("one nine", "%(count)s nines", "count"),
    "10": ngettext_lazy("one ten", "%(count)s tens", "count"),
    "J": ngettext_lazy("one jack", "%(count)s jacks", "count"),
    "Q": ngettext_lazy("one queen", "%(count)s queens", "count"),
    "K": ngettext_lazy("one king", "%(count)s kings", "count"),
    "X": ngettext_lazy("one joker", "%(count)s jokers", "count"),
}


def of_rank(rank: str, count: int) -> str:
    """Such as "three jacks"."""
    return _OF_RANK[rank] % {"count": count}


def reason_told(reason: Reason) -> SafeString:
    count = reason.count
    return sentence(
        _(SENTENCES[reason.code]),
        card=pips([reason.card] if reason.card else []),
        cards=pips(reason.cards),
        sum=pips(reason.cards, " + "),
        points=reason.points,
        of_rank=of_rank(reason.rank, count) if reason.rank else "",
        so_many=ngettext("one floor card", "%(count)s floor cards", count) % {"count": count},
    )


class Remark(NamedTuple):
    grade: Grade

    @property
    def name(self) -> str:
        return str(VERDICT_NAMES[self.grade.verdict])

    @property
    def sign(self) -> str:
        return SIGNS.get(self.grade.verdict, "")

    @property
    def better(self) -> SafeString | None:
        return written(self.grade.better) if self.grade.better else None

    @property
    def reason(self) -> SafeString | None:
        return reason_told(self.grade.reason) if self.grade.reason else None
