"""A match's luck, as a verdict, bars under the chart, and its luckiest deals."""

from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.analysis.luck.deals import Cause, DealLuck
from games.engine.cards import JACK, RANK
from games.services.review.luck_summary import LuckSummary
from games.templatetags.basra import signed
from games.views.common.charts import signed_bar

from .remarks import of_rank
from .subject import Subject
from .words import pips, sentence


class Bar(NamedTuple):
    is_lucky: bool
    outline: str


class LuckyDeal(NamedTuple):
    ply: int
    title: SafeString
    cause: SafeString


class Luck(NamedTuple):
    verdict: SafeString
    roughness: int
    # The side that the verdict and the bars are about.
    name: SafeString
    bars: list[Bar]
    luckiest: list[LuckyDeal]


def luck_of(subject: Subject, summary: LuckSummary) -> Luck:
    """From the viewer's side, or for anyone else from the side with the lead."""
    leads = summary["lead"]
    side = leads.index(max(leads)) if subject.own_seat is None else subject.rules.side_of(subject.own_seat)
    return Luck(
        verdict=_verdict(subject, side, round(leads[side]), round(summary["luck"][side])),
        roughness=summary["roughness"],
        name=subject.side_name(side),
        bars=_bars(summary, side),
        luckiest=[_lucky_deal(subject, deal) for deal in summary["luckiest"]],
    )


def _verdict(subject: Subject, side: int, lead: int, luck: int) -> SafeString:
    play = lead - luck
    if _was_played_for(subject, side):
        template = _(
            "With a bot playing on for whoever left, the lead of %(name)s was %(lead)s: "
            "about %(luck)s from the cards, and %(play)s from play."
        )
        return sentence(template, name=subject.side_name(side), lead=signed(lead), luck=signed(luck), play=signed(play))
    if subject.own_seat is None:
        template = _("The lead of %(name)s was %(lead)s: about %(luck)s from the cards, and %(play)s from play.")
        return sentence(template, name=subject.side_name(side), lead=signed(lead), luck=signed(luck), play=signed(play))
    return sentence(
        _("%(result)s: %(causes)s."),
        result=sentence(_result(subject, lead), points=abs(lead)),
        causes=sentence(_causes(luck, play), luck=abs(luck), play=abs(play)),
    )


def _was_played_for(subject: Subject, side: int) -> bool:
    """Whether a bot played for one of the side's leavers, so that its result is not all theirs."""
    left = [leaver for leaver in subject.course.left if subject.rules.side_of(leaver.seat) == side]
    return any(leaver.ply < subject.last_ply or subject.timeline.finished for leaver in left)


def _result(subject: Subject, lead: int) -> str:
    if subject.rules.sides > 2:
        if lead < 0:
            return _("You scored %(points)s less than the others' average")
        return _("You scored %(points)s more than the others' average") if lead else _("You scored the others' average")
    if subject.timeline.finished and not subject.course.leavers:
        if lead < 0:
            return _("You lost by %(points)s")
        return _("You won by %(points)s") if lead else _("You finished level on points")
    if lead < 0:
        return _("In the finished rounds you trailed by %(points)s")
    return _("In the finished rounds you led by %(points)s") if lead else _("In the finished rounds you were level")


def _causes(luck: int, play: int) -> str:
    if luck < 0:
        if play <= 0:
            return _("the cards cost you about %(luck)s, and play about %(play)s")
        return _("the cards cost you about %(luck)s, and play won you about %(play)s")
    if play < 0:
        return _("the cards gave you about %(luck)s, and play cost you about %(play)s")
    return _("the cards gave you about %(luck)s, and play about %(play)s")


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
