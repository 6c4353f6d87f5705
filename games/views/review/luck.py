"""A match's luck, as a verdict, bars under the chart, and its luckiest deals."""

from statistics import fmean
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.analysis.luck.deals import Cause, DealLuck, clear_luck
from games.engine.cards import JACK, RANK
from games.services.review.luck_summary import LuckSummary
from games.services.review.summary import Summary
from games.templatetags.basra import signed
from games.views.common.charts import signed_bar

from .remarks import of_rank
from .subject import Subject
from .words import pips, sentence

# Accuracies that are closer than this, in per cent, are called equal.
ACCURACY_MARGIN = 2


class Bar(NamedTuple):
    is_lucky: bool
    outline: str


class LuckyDeal(NamedTuple):
    ply: int
    title: SafeString
    cause: SafeString


class Luck(NamedTuple):
    # The result, and what the cards and the play had to do with it.
    verdict: SafeString
    causes: SafeString
    # The side that the verdict and the bars are about.
    name: SafeString
    bars: list[Bar]
    luckiest: list[LuckyDeal]


def luck_of(subject: Subject, summary: Summary) -> Luck | None:
    """From the viewer's side, or for anyone else from the side with the lead. None until a round has its luck."""
    luck = summary["luck"]
    if not luck or not luck["rounds"]:
        return None
    leads = luck["lead"]
    side = leads.index(max(leads)) if subject.own_seat is None else subject.rules.side_of(subject.own_seat)
    is_own = subject.own_seat is not None and not _was_played_for(subject, side)
    figure, name = clear_luck(luck["luck"][side], luck["roughness"]), subject.side_name(side)
    causes = f"{_cards(figure, is_own)} {_play(subject, summary, side, is_own)}".strip()
    return Luck(
        verdict=_verdict(subject, side, round(leads[side])),
        causes=sentence(causes, name=name, luck=abs(figure), error=luck["roughness"]),
        name=name,
        bars=_bars(luck, side),
        luckiest=[_lucky_deal(subject, deal) for deal in luck["luckiest"]],
    )


def _verdict(subject: Subject, side: int, lead: int) -> SafeString:
    if _was_played_for(subject, side):
        template = _("With a bot playing on for whoever left, the lead of %(name)s was %(lead)s.")
    elif subject.own_seat is None:
        template = _("The lead of %(name)s was %(lead)s.")
    else:
        template = f"{_result(subject, lead)}."
    return sentence(template, name=subject.side_name(side), lead=signed(lead), points=abs(lead))


def _was_played_for(subject: Subject, side: int) -> bool:
    """Whether a bot played for one of the side's leavers, so that its result is not all theirs."""
    left = [leaver for leaver in subject.course.left if subject.rules.side_of(leaver.seat) == side]
    return any(leaver.ply < subject.last_ply or subject.timeline.finished for leaver in left)


def _result(subject: Subject, lead: int) -> str:
    if subject.rules.sides > 2:
        if lead < 0:
            return _("You scored %(points)s less than the others' average")
        return _("You scored %(points)s more than the others' average") if lead else _("You scored the others' average")
    if subject.timeline.finished and not subject.course.leavers and not subject.is_void:
        if lead < 0:
            return _("You lost by %(points)s")
        return _("You won by %(points)s") if lead else _("You finished level on points")
    if lead < 0:
        return _("In the finished rounds you trailed by %(points)s")
    return _("In the finished rounds you led by %(points)s") if lead else _("In the finished rounds you were level")


def _cards(luck: int, is_own: bool) -> str:
    if not luck:
        return _("The cards were not clearly for you or against you.") if is_own else _("Luck played no clear part.")
    if is_own and luck > 0:
        return _("The cards were with you, by about %(luck)s (give or take %(error)s).")
    if is_own:
        return _("The cards were against you, by about %(luck)s (give or take %(error)s).")
    if luck > 0:
        return _("The cards were with %(name)s, by about %(luck)s (give or take %(error)s).")
    return _("The cards were against %(name)s, by about %(luck)s (give or take %(error)s).")


def _play(subject: Subject, summary: Summary, side: int, is_own: bool) -> str:
    """It comes from the grades. What luck leaves of the lead is mostly luck's own error, and can contradict them."""
    graded = [
        (subject.rules.side_of(seat) == side, accuracy)
        for seat, figures in enumerate(summary["seats"])
        if (accuracy := figures["accuracy"]) is not None
    ]
    ours, theirs = ([accuracy for is_ours, accuracy in graded if is_ours == wanted] for wanted in (True, False))
    if not ours or not theirs:
        return ""
    # Between teams their means decide. A lone player is ahead or behind only against every other.
    rivals = [fmean(theirs)] if subject.rules.teams else theirs
    gaps = [fmean(ours) - rival for rival in rivals]
    if min(gaps) >= ACCURACY_MARGIN:
        if not is_own:
            return _("The play of %(name)s was more accurate.")
        return _("Your team played more accurately.") if subject.rules.teams else _("You played more accurately.")
    if max(gaps) <= -ACCURACY_MARGIN:
        if not is_own:
            return _("The play of %(name)s was less accurate.")
        return _("Your team played less accurately.") if subject.rules.teams else _("You played less accurately.")
    return _("Accuracy was about equal.") if max(map(abs, gaps)) < ACCURACY_MARGIN else ""


def _bars(summary: LuckSummary, side: int) -> list[Bar]:
    """Each is as wide as its moves, on a scale from -100 to 100."""
    tallest = max(1, *(abs(luck[side]) for _start, _end, luck in summary["bars"]))
    return [Bar(luck[side] >= 0, signed_bar(start, end, luck[side], tallest)) for start, end, luck in summary["bars"]]


def _lucky_deal(subject: Subject, deal: DealLuck) -> LuckyDeal:
    luck, cards = max(deal["luck"]), deal["cards"]
    title = sentence(
        _("Round %(round)s, deal %(deal)s: about %(luck)s for %(name)s."),
        round=deal["round"] + 1,
        deal=deal["deal"] + 1,
        luck=signed(luck),
        name=subject.side_name(deal["luck"].index(luck)),
    )
    return LuckyDeal(deal["ply"], title, sentence(_cause(deal), cards=pips(cards), jacks=of_rank(JACK, len(cards))))


def _cause(deal: DealLuck) -> str:
    match deal["cause"]:
        case Cause.SWEEPERS if len(deal["cards"]) > 1 and all(RANK[card] == JACK for card in deal["cards"]):
            return _("It brought %(jacks)s at once: %(cards)s")
        case Cause.SWEEPERS:
            return _("It brought more of the cards that sweep the floor: %(cards)s")
        case Cause.BASRA:
            return _("The cards fell well for basras: %(cards)s")
        case Cause.LAST_DEAL:
            return _("The better cards for the round's finish: %(cards)s")
    return _("Cards that suited the floor: %(cards)s")
