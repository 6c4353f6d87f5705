"""What happened on a move, in words."""

from collections.abc import Iterator

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.engine.basra import Basra
from games.engine.captures import sweeps
from games.engine.daq_arba import LAST_RECYCLED_FLIP, DaqArba, Effect
from games.models import Author, Match, Status

from .subject import Subject
from .words import pips, sentence


def move_told(subject: Subject, ply: int) -> SafeString:
    game = subject.positions[ply]
    if game.last is None:
        return sentence(_("The cards are dealt. %(name)s plays first."), name=subject.name(game.turn or 0))
    template = _flip_template(game) if isinstance(game, DaqArba) else _play_template(game)
    values = {"name": subject.name(game.last.seat), "card": pips([game.last.card])}
    if isinstance(game, DaqArba):
        return sentence(template, **values, paid=game.last.paid, count=len(game.last.pile_before) + 1)
    return sentence(template, **values, cards=pips(game.last.takes), points=game.last.basra)


def _play_template(game: Basra) -> str:
    assert game.last is not None
    if game.last.basra:
        return _("%(name)s: %(card)s takes %(cards)s. Basra, worth %(points)s!")
    if game.last.takes:
        return _("%(name)s: %(card)s takes %(cards)s.")
    if sweeps(game.rules.preset, game.last.card):
        return _("%(name)s: %(card)s lands on an empty floor and takes nothing.")
    return _("%(name)s: %(card)s stays on the floor.")


def _flip_template(game: DaqArba) -> str:
    assert game.last is not None
    match game.last.effect:
        case Effect.TAKES:
            return _("%(name)s: %(card)s takes the pile of %(count)s.")
        case Effect.DEMANDS:
            return _("%(name)s: %(card)s makes the next player owe four cards.")
        case Effect.ACES_BURNT:
            return _("%(name)s: %(card)s meets an ace, and both are burnt.")
        case Effect.BURNT:
            return _("%(name)s: %(card)s is burnt.")
    return _("%(name)s: %(card)s pays %(paid)s of 4.") if game.last.paid else _("%(name)s: %(card)s goes on the pile.")


def notes(subject: Subject, ply: int) -> Iterator[str]:
    """Who really made the move, and all that followed from it before the next."""
    game = subject.positions[ply]
    if ply and subject.authors[ply - 1] == Author.TIMEOUT:
        yield _("The clock ran out, so this move was made automatically.")
    elif ply and subject.authors[ply - 1] == Author.BOT and not subject.players[subject.mover(ply)].is_bot:
        yield _("A bot made this move for the player who had left.")
    if isinstance(game, Basra):
        yield from _deal_notes(game)
    elif game.last:
        if game.last.effect is Effect.TAKES and ply > LAST_RECYCLED_FLIP:
            yield _("After 1,000 flips, a pile that is taken leaves the game.")
        if game.last.out:
            yield sentence(_("%(name)s has no cards left and is out."), name=subject.name(game.last.seat))
    for leaver in subject.record.left:
        if leaver.ply == ply:
            yield leaving_told(subject, leaver.seat, leaver.why)
    if ply == subject.last_ply:
        yield result_told(subject)


def _deal_notes(game: Basra) -> Iterator[str]:
    current = game.round
    if not current.plays:
        if game.ply:
            yield _("The round is over, and round %(number)s is on the table.") % {"number": current.number + 1}
        if current.buried:
            yield sentence(_("Turned up and buried under the stock: %(cards)s."), cards=pips(current.buried))
    elif current.deal > current.plays[-1].deal:
        yield _("New hands are dealt.") if current.stock else _("The round's last hands are dealt.")


def leaving_told(subject: Subject, seat: int, why: str) -> SafeString:
    template = _("%(name)s resigned.") if why == "resigned" else _("%(name)s ran out of time and left the match.")
    return sentence(template, name=subject.name(seat))


def result_told(subject: Subject) -> str:
    if subject.places is None:
        if isinstance(subject.source, Match) and subject.source.status == Status.ABORTED:
            return _("The match was aborted, and has no result.")
        return _("The record stops before the end of the match.")
    if subject.places.count(1) > 1:
        return _("First place is shared.")
    return sentence(_("Winner: %(name)s."), name=subject.side_name(subject.places.index(1)))
