"""The review's first screen: the result in a sentence, and the strip of moments."""

from typing import Any, NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.services.review.moments import Kind, Moment, mistakes_of, moments_of
from games.services.review.summary import Summary
from games.views.common.rendering import macros

from .commentary import result_told
from .players import Player
from .subject import Subject
from .words import sentence


class Chip(NamedTuple):
    moment: Moment
    title: str
    player: Player
    side: int


def headline(subject: Subject) -> str:
    """As the viewer would tell it. A result that no "beat" describes keeps the commentary's words."""
    rules, winners, own = subject.rules, subject.winners, subject.own_seat
    if not winners or subject.places is None or subject.places.count(1) > 1:
        return result_told(subject)
    side = rules.side_of(winners[0])
    others = [seat for seat in range(rules.players) if rules.side_of(seat) != side]
    partners = [seat for seat in winners if seat != own]
    if own in winners:
        template = _("You and %(winners)s beat %(others)s") if partners else _("You beat %(others)s")
    else:
        template = _("You lost to %(winners)s") if own in others else _("%(winners)s beat %(others)s")
    between = " + " if rules.teams else _(", ")
    told = sentence(template, winners=subject.names(partners), others=subject.names(others, between))
    # After a resignation the points did not decide it.
    if not (rules.preset.is_basra and rules.sides == 2) or subject.course.left:
        return sentence("%(told)s.", told=told)
    first = side if own is None else rules.side_of(own)
    points = [subject.timeline.standings[each][0] for each in (first, 1 - first)]
    return sentence(_("%(result)s, %(first)s to %(second)s."), result=told, first=points[0], second=points[1])


def story_context(subject: Subject, summary: Summary | None) -> dict[str, Any]:
    timeline, own = subject.timeline, subject.own_seat
    chips = [
        Chip(moment, _title(subject, moment), subject.players[moment.seat], subject.rules.side_of(moment.seat))
        for moment in moments_of(timeline, summary, own)
    ]
    hauls, mistakes = [ply for ply, _worth in timeline.hauls], mistakes_of(timeline, summary, own) if summary else []
    strip = macros("review/moments", get_language()).strip(chips, hauls, mistakes, subject.rules.preset.is_basra)
    return {"strip": SafeString(strip)}


def _title(subject: Subject, moment: Moment) -> str:
    match moment.kind:
        case Kind.BASRA:
            return _("Basra!")
        case Kind.PILE:
            return _("Takes the pile")
        case Kind.TURN:
            return _("The turning point")
    return _("Your best move") if moment.seat == subject.own_seat else _("The best move")
