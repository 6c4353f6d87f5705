"""A move's grade and its reason, in the player's language."""

from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext_lazy, pgettext, pgettext_lazy

from games.analysis.grades import Grade, Verdict
from games.analysis.reasons import Prize, Reason, Why
from games.engine.cards import VALUE
from games.engine.groups import falls_into_groups, split_into_groups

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
    Why.MISSED_CAPTURE: gettext_noop("%(card)s could have taken %(cards)s."),
    Why.SMALLER_CAPTURE: gettext_noop("%(card)s would have taken more: %(cards)s."),
    Why.OTHER_CAPTURE: gettext_noop("With %(card)s, it was better to take %(cards)s than %(others)s."),
    Why.LEFT_POINTS: gettext_noop("This left %(card)s, worth %(points)s, which %(taker)s could have taken."),
    Why.WASTED_SWEEPER: gettext_noop("%(card)s was worth keeping for later."),
    Why.BURNT_SWEEPER: gettext_noop("This wasted %(card)s on an empty floor."),
    Why.HASTY_CAPTURE: gettext_noop("Taking %(cards)s could wait: laying %(card)s first was better."),
    Why.MISSED_PAIR: gettext_noop("The hand held %(of_rank)s: lay %(card)s, and another may take it back."),
    Why.MISSED_SET_UP: gettext_noop("Laying %(card)s would have set up %(cards)s for another card in the hand."),
    Why.LEFT_BASRA: gettext_noop("This risked a basra: %(any_other)s, still unseen, would clear %(groups)s."),
    Why.GAVE_AWAY: gettext_noop("This laid %(card)s, worth %(points)s, where it could be taken."),
    Why.RISKY_LAY: gettext_noop(
        "More unseen cards could take %(card)s than %(others)s: %(count)s against %(other_count)s."
    ),
    Why.RICHER_FLOOR: gettext_noop("This left %(cards)s, which on average offers the next player more."),
    Why.LONG_RUN: gettext_noop("On average, %(move)s does better over the rest of the round."),
    Why.GAVE_BASRA: gettext_noop("This gives a basra: the opponent's %(card)s clears %(groups)s."),
    Why.GAVE_CAPTURE: gettext_noop("This lets the opponent's %(card)s take %(cards)s."),
    Why.THEIR_LATER_BASRA: gettext_noop("This lets the opponent make a basra later, with %(card)s."),
    Why.OUR_LATER_BASRA: gettext_noop("Playing %(move)s leads to a basra later, with %(card)s."),
    Why.LAST_CAPTURE: gettext_noop("Playing %(move)s leads to the last capture, and with it the rest of the floor."),
    Why.LOST_POINT_CARDS: gettext_noop(
        "This loses %(cards)s, worth %(points)s: playing %(move)s now wins those points."
    ),
    Why.BETTER_FINISH: gettext_noop("In the last deal every card is known, and %(move)s leads to a better finish."),
}
PRIZE_SENTENCES = {
    Prize.LOST: gettext_noop("With best play, this loses the %(stake)s for most cards."),
    Prize.LEVELLED: gettext_noop("With best play, this only ties for most cards, and misses the %(stake)s."),
    Prize.CONCEDED: gettext_noop(
        "With best play, this gives away the %(stake)s for most cards, which could have been tied."
    ),
    Prize.NOT_CLINCHED: gettext_noop("The better move would have made sure of the %(stake)s for most cards."),
    Prize.AT_STAKE: gettext_noop("The %(stake)s for most cards was still at stake."),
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
    templates = [_(SENTENCES[reason.code])]
    if reason.prize in (Prize.NOT_CLINCHED, Prize.AT_STAKE):
        templates.append(_(PRIZE_SENTENCES[reason.prize]))
    elif reason.prize:
        # A prize that is surely lost comes first, and says which better finish it is.
        templates = [_(PRIZE_SENTENCES[reason.prize]), *(templates if reason.code is not Why.BETTER_FINISH else [])]
    return sentence(
        " ".join(templates),
        card=pips([reason.card] if reason.card else []),
        cards=pips(reason.cards),
        groups=_groups(reason),
        others=pips(reason.others),
        any_other=pips(reason.others, _spaced(pgettext("between cards", "or"))),
        move=written(reason.move) if reason.move else "",
        taker=pips([reason.move.card] if reason.move else []),
        of_rank=of_rank(reason.rank, reason.count) if reason.rank else "",
        count=reason.count,
        other_count=reason.other_count,
        points=reason.points,
        stake=reason.stake,
    )


def _groups(reason: Reason) -> SafeString:
    """The floor that a basra clears, with a plus only between cards that add up to the card that takes them."""
    total = VALUE.get(reason.others[0] if reason.others else reason.card)
    if not total or not falls_into_groups(reason.cards, total):
        return pips(reason.cards)
    sums = [pips(group, " + ") for group in split_into_groups(reason.cards, total)]
    return mark_safe(_spaced(pgettext("between cards", "and")).join(sums))


def _spaced(word: str) -> str:
    return f" {word} "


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
