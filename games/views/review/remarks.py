"""A move's grade and its reason, in the player's language."""

from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext, pgettext_lazy

from games.bots.analysis import Grade, Verdict
from games.bots.reasons import Reason, Why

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

_RANKS = {
    "A": (pgettext_lazy("counted rank", "ace"), pgettext_lazy("counted rank", "aces")),
    "2": (pgettext_lazy("counted rank", "two"), pgettext_lazy("counted rank", "twos")),
    "3": (pgettext_lazy("counted rank", "three"), pgettext_lazy("counted rank", "threes")),
    "4": (pgettext_lazy("counted rank", "four"), pgettext_lazy("counted rank", "fours")),
    "5": (pgettext_lazy("counted rank", "five"), pgettext_lazy("counted rank", "fives")),
    "6": (pgettext_lazy("counted rank", "six"), pgettext_lazy("counted rank", "sixes")),
    "7": (pgettext_lazy("counted rank", "seven"), pgettext_lazy("counted rank", "sevens")),
    "8": (pgettext_lazy("counted rank", "eight"), pgettext_lazy("counted rank", "eights")),
    "9": (pgettext_lazy("counted rank", "nine"), pgettext_lazy("counted rank", "nines")),
    "10": (pgettext_lazy("counted rank", "ten"), pgettext_lazy("counted rank", "tens")),
    "J": (pgettext_lazy("counted rank", "jack"), pgettext_lazy("counted rank", "jacks")),
    "Q": (pgettext_lazy("counted rank", "queen"), pgettext_lazy("counted rank", "queens")),
    "K": (pgettext_lazy("counted rank", "king"), pgettext_lazy("counted rank", "kings")),
    "X": (pgettext_lazy("counted rank", "joker"), pgettext_lazy("counted rank", "jokers")),
}


def reason_told(reason: Reason) -> SafeString:
    count = reason.count
    rank = _RANKS[reason.rank][count != 1] if reason.rank else ""
    return sentence(
        _(SENTENCES[reason.code]),
        card=pips([reason.card] if reason.card else []),
        cards=pips(reason.cards),
        sum=pips(reason.cards, " + "),
        points=reason.points,
        of_rank=ngettext("one %(rank)s", "%(count)s %(rank)s", count) % {"count": count, "rank": rank},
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
