"""All that the picture of a result or a moment shows, as one value, in the active language."""

from typing import NamedTuple

from django.utils.translation import get_language_bidi, ngettext
from django.utils.translation import gettext as _

from games import naming
from games.engine.cards import Card, Cards
from games.engine.daq_arba import DaqArba, Effect
from games.models import Seat
from games.services.matches.origins import origin_of
from games.services.review import queue, results
from games.services.review.moments import Kind, moments_of
from games.views.review.subject import Subject

MOST_IN_FAN = 5


class Face(NamedTuple):
    """A deleted account has only the name, "Former player"."""

    name: str
    bot: str = ""
    avatar: str = ""
    initial: str = ""
    user_id: int = 0


class Side(NamedTuple):
    faces: tuple[Face, ...]
    # None in Daq Arba'.
    points: int | None
    note: str
    # The winners of a result, or the side that made a moment's move.
    is_lit: bool


class Shown(NamedTuple):
    """A card that was played and those that it took, or with none played, a fan."""

    played: Card | None = None
    cards: Cards = ()
    caption: str = ""


class Picture(NamedTuple):
    is_rtl: bool
    brand: str
    labels: str
    title: str
    # Whom the title is about.
    names: tuple[str, ...]
    sides: tuple[Side, ...]
    shown: Shown
    has_trophy: bool = False


def picture_of(subject: Subject, ply: int) -> Picture:
    """Of the move that led to this position, or with 0, of the result."""
    return _moment(subject, ply) if ply else _result(subject)


def _heading(subject: Subject) -> tuple[bool, str, str]:
    labels = naming.rules_labels(subject.rules) + [_("Voided")] * subject.is_void
    return get_language_bidi(), _("Basra"), " · ".join(labels)


def _result(subject: Subject) -> Picture:
    assert subject.match is not None
    rules, timeline, places = subject.rules, subject.timeline, None if subject.is_void else subject.places
    winners = subject.winners if origin_of(subject.match).has_winner else []
    lit = {rules.side_of(seat) for seat in winners}
    if subject.is_void:
        title = _("Voided")
    elif not places:
        title = _("No result")
    else:
        title = _("A shared first place") if len(lit) > 1 else _("First place") if lit else _("The final score")
    sides = []
    for side in sorted(range(rules.sides), key=lambda side: places[side] if places else 0):
        if rules.preset.is_basra:
            points, note = timeline.standings[side][0], _basras_by(subject, side, subject.last_ply)
        else:
            points, note = None, _("Place %(place)s") % {"place": places[side]} if places else ""
        sides.append(Side(_faces(subject, side), points, _leaving(subject, side) or note, side in lit))
    names = tuple(subject.players[seat].name for seat in winners) if len(lit) == 1 else ()
    shown = _best_of(subject, lit or set(range(rules.sides)))
    return Picture(*_heading(subject), title, names, tuple(sides), shown, has_trophy=True)


def _leaving(subject: Subject, side: int) -> str:
    leavers = [one for one in subject.course.left if subject.rules.side_of(one.seat) == side]
    if not leavers:
        return ""
    if len(leavers) < len(subject.rules.seats_of(side)):
        return _("One of the two left")
    return _("Resigned") if all(one.why == "resigned" for one in leavers) else _("Left before the end")


def _best_of(subject: Subject, sides: set[int]) -> Shown:
    """The cards that made these sides' basras. Without two of those, their one best move."""
    timeline, rules = subject.timeline, subject.rules

    def is_theirs(ply: int) -> bool:
        return rules.side_of(timeline.mover(ply)) in sides

    hauls = [ply for ply, _worth in sorted(timeline.hauls, key=lambda haul: -haul[1]) if is_theirs(ply)]
    if rules.preset.is_basra and len(hauls) > 1:
        return Shown(None, tuple(timeline.move(ply).card for ply in hauls[:MOST_IN_FAN]), _basras(len(hauls)))
    if hauls:
        return _move(subject, hauls[0])._replace(caption=_basras(1) if rules.preset.is_basra else _("The largest pile"))
    plies = filter(is_theirs, range(1, subject.last_ply + 1)) if rules.preset.is_basra else ()
    best = max(plies, key=lambda ply: len(timeline.move(ply).takes), default=0)
    if best and timeline.move(best).takes:
        return _move(subject, best)._replace(caption=_("The largest capture"))
    return Shown()


def _moment(subject: Subject, ply: int) -> Picture:
    rules, timeline = subject.rules, subject.timeline
    game, mover, shown = timeline[ply], timeline.mover(ply), _move(subject, ply)
    title = _("Move %(number)s") % {"number": ply}
    if isinstance(game, DaqArba):
        figures: list[tuple[int | None, str]] = [(None, _cards(len(stack))) for stack in game.stacks]
        if shown.cards:
            title, shown = _("The whole pile!"), shown._replace(caption=_cards(len(shown.cards) + 1))
    else:
        figures = [(points, _basras_by(subject, side, ply)) for side, points in enumerate(game.points)]
        caption = _("Round %(number)s") % {"number": timeline.round_of_move(ply) + 1}
        if game.last and (worth := game.last.basra):
            title = _("Basra!")
            caption = ngettext("A basra worth %(n)s point", "A basra worth %(n)s points", worth) % {"n": worth}
        else:
            title = _found_by_analysis(subject, ply) or title
        shown = shown._replace(caption=caption)
    sides = [Side(_faces(subject, side), *each, side == rules.side_of(mover)) for side, each in enumerate(figures)]
    sides.sort(key=lambda side: not side.is_lit)
    return Picture(*_heading(subject), title, (subject.players[mover].name,), tuple(sides), shown)


def _found_by_analysis(subject: Subject, ply: int) -> str:
    """What the review calls this move. A picture never starts an analysis, or files one."""
    stored = queue.find(subject.source)
    if not (stored and stored.is_done and results.is_filed(stored)):
        return ""
    summary, timeline = results.summary_of(stored, subject.course), subject.timeline
    kinds = {moment.kind for moment in moments_of(timeline, summary, timeline.mover(ply)) if moment.ply == ply}
    return _("The turning point") if Kind.TURN in kinds else _("The best move") if Kind.BEST in kinds else ""


def _move(subject: Subject, ply: int) -> Shown:
    game = subject.timeline[ply]
    assert game.last is not None
    if isinstance(game, DaqArba):
        return Shown(game.last.card, game.last.pile_before if game.last.effect is Effect.TAKES else ())
    return Shown(game.last.card, game.last.takes)


def _basras_by(subject: Subject, side: int, ply: int) -> str:
    timeline = subject.timeline
    count = sum(at <= ply and subject.rules.side_of(timeline.mover(at)) == side for at, _worth in timeline.hauls)
    return _basras(count) if count else ""


def _basras(count: int) -> str:
    return ngettext("%(n)s basra", "%(n)s basras", count) % {"n": count}


def _cards(count: int) -> str:
    return ngettext("%(n)s card", "%(n)s cards", count) % {"n": count}


def _faces(subject: Subject, side: int) -> tuple[Face, ...]:
    return tuple(_face(subject.seats[seat], subject.players[seat].name) for seat in subject.rules.seats_of(side))


def _face(seat: Seat, name: str) -> Face:
    if seat.user is None or seat.user.deleted_at:
        return Face(name, bot=seat.bot)
    return Face(name, avatar=seat.user.avatar, initial=name[0].upper(), user_id=seat.user.pk)
