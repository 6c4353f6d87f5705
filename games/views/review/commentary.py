"""What happened on a move, in words."""

from collections.abc import Iterator

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.engine.basra import Basra
from games.engine.captures import sweeps
from games.engine.daq_arba import LAST_RECYCLED_FLIP, DaqArba, Effect
from games.engine.game import Game
from games.engine.places import Leaver
from games.engine.presets import Preset
from games.engine.record import Mark
from games.engine.rounds import Play
from games.models import Author
from games.views.common.ties import ties_told

from .subject import Subject
from .words import pips, sentence


def move_told(subject: Subject, ply: int) -> SafeString:
    game = subject.timeline[ply]
    if game.last is None:
        return sentence(_("The cards are dealt. %(name)s plays first."), name=subject.name(game.turn or 0))
    if isinstance(game, Basra):
        return play_told(subject, game.last)
    flip = game.last
    values = {"name": subject.name(flip.seat), "card": pips([flip.card])}
    return sentence(_flip_template(game), **values, paid=flip.paid, count=len(flip.pile_before) + 1)


def play_told(subject: Subject, play: Play) -> SafeString:
    values = {"name": subject.name(play.seat), "card": pips([play.card]), "cards": pips(play.takes)}
    return sentence(_play_template(subject.rules.preset, play), **values, points=play.basra)


def _play_template(preset: Preset, play: Play) -> str:
    if play.basra:
        return _("%(name)s: %(card)s takes %(cards)s. Basra, worth %(points)s!")
    if play.takes:
        return _("%(name)s: %(card)s takes %(cards)s.")
    if sweeps(preset, play.card):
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


def notes(subject: Subject, game: Game) -> Iterator[str]:
    """Who really made the move that led to the position shown, and all that followed from it before the next."""
    ply = game.ply
    if ply and subject.course.author(ply) == Author.TIMEOUT:
        yield _("The clock ran out, so this move was made automatically.")
    elif ply and subject.course.author(ply) == Mark.HINT:
        yield _("This move was made after a hint, so it is left out of accuracy.")
    elif subject.course.is_played_out(ply):
        yield _("Every person had left, so the match was finished with quick moves.")
    elif ply and subject.course.author(ply) == Author.BOT and not subject.course.is_own_move(ply):
        yield _("A bot made this move for the player who had left.")
    if isinstance(game, Basra):
        yield from _deal_notes(game)
    elif game.last:
        if game.last.effect is Effect.TAKES and ply > LAST_RECYCLED_FLIP:
            yield _("After 1,000 flips, a pile that is taken leaves the game.")
        if game.last.out:
            yield sentence(_("%(name)s has no cards left and is out."), name=subject.name(game.last.seat))
    for leaver in subject.course.left:
        if leaver.ply == ply:
            yield leaving_told(subject, leaver)
    if ply == subject.last_ply:
        yield result_told(subject)
        if ties := ties_of(subject):
            yield ties


def _deal_notes(game: Basra) -> Iterator[str]:
    current = game.round
    if current.turn is None and current.floor:
        yield _("The round is over. The table shows the floor that its last move left.")
    elif not current.plays:
        if game.ply:
            yield _("The round is over, and round %(number)s is on the table.") % {"number": current.number + 1}
        if current.buried:
            yield sentence(_("Turned up and buried under the stock: %(cards)s."), cards=pips(current.buried))
    elif current.deal > current.plays[-1].deal:
        yield _("New hands are dealt.") if current.stock else _("The round's last hands are dealt.")


def leaving_told(subject: Subject, leaver: Leaver) -> SafeString:
    if leaver.why == "resigned":
        template = _("%(name)s resigned.")
    elif subject.timeline.finished and leaver.ply == subject.last_ply:
        template = _("%(name)s counts as having left: the clock and a bot made over a third of their moves.")
    else:
        template = _("%(name)s ran out of time and left the match.")
    return sentence(template, name=subject.name(leaver.seat))


def result_told(subject: Subject) -> str:
    if subject.is_void:
        return _("This match is void, and has no winner.")
    if subject.places is None:
        if subject.course.was_aborted:
            return _("The match was aborted, and has no result.")
        return _("The record stops before the end of the match.")
    if not subject.winners:
        return _("Nobody wins: everyone in first place had left the match.")
    if subject.places.count(1) > 1:
        return _("First place is shared.")
    return sentence(_("Winner: %(name)s."), name=subject.names(subject.winners))


def ties_of(subject: Subject) -> str:
    if subject.is_void or not subject.places:
        return ""
    return ties_told(subject.rules, subject.timeline.standings, subject.course.leavers)
