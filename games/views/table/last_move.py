"""A move as it is shown beside the floor, and as it is read aloud."""

from collections.abc import Callable
from functools import cache

from django.utils.translation import get_language, gettext, ngettext

from games import naming
from games.engine.cards import JACK, JOKER, RANK, Card
from games.engine.daq_arba import DEBT, Effect, Flip
from games.engine.rounds import Play
from games.models import Author
from games.services.matches.timeouts import too_late
from games.views.common.rendering import cached, macros

from .people import names_of, short_names
from .render_cache import RenderCache
from .scene import Scene


def draw_last_move(scene: Scene, drawn: RenderCache | None = None) -> str:
    last = scene.view.last if scene.view else None
    if last is None:
        return ""
    info = scene.info
    names, short = (drawn or RenderCache()).get("names", lambda: (names_of(info, info.sitters), short_names(info)))
    timed_out = scene.last_author == Author.TIMEOUT
    html: str = macros("table/layout", scene.language).last_move(
        seat=last.seat,
        name=short[last.seat],
        kind=_kind(last),
        card=last.card,
        took=" ".join(last.takes) if isinstance(last, Play) else "",
        words=in_words(last, names[last.seat], scene.language),
        timed_out=timed_out,
        stood_in=scene.last_author == Author.BOT and not info.sitter_at(last.seat).bot,
        cards=draw_move(last, scene.language),
        # For a page whose own move was on its way, and may never get an answer.
        too_late=naming.error_text(too_late()) if timed_out and scene.own and scene.own.index == last.seat else "",
    )
    return html


def _kind(move: Play | Flip) -> str:
    if isinstance(move, Flip):
        return "take-pile" if move.effect is Effect.TAKES else "lay"
    return "basra" if move.basra else "take" if move.takes else "lay"


def draw_move(move: Play | Flip, language: str) -> str:
    move_cards: Callable[..., str] = macros("table/last_move", language).move_cards
    if isinstance(move, Play):
        shown = (move.card, move.takes, move.basra)
        return move_cards(*shown) if len(move.takes) > 1 else cached(move_cards, *shown)
    # Only the number of cards is shown, since a won pile goes under the stack in the same order.
    return move_cards(move.card, (), len(move.pile_before) + 1 if move.effect is Effect.TAKES else 0)


def in_words(move: Play | Flip, name: str, language: str = "") -> str:
    if isinstance(move, Play) and not move.takes:
        sentence, card = _laying(move.card, language or get_language())
        return sentence % {"name": name, "card": card}
    values = {"name": name, "card": naming.card_name(move.card)}
    if isinstance(move, Flip):
        return _flip_in_words(move, values)
    values["takes"] = naming.card_names(move.takes)
    if move.basra:
        return gettext("Basra! %(name)s played the %(card)s and took %(takes)s.") % values
    return gettext("%(name)s played the %(card)s and took %(takes)s.") % values


@cache
def _laying(card: Card, language: str) -> tuple[str, str]:
    """The sentence for the commonest kind of move, and the card's name."""
    if RANK[card] in (JACK, JOKER):
        return gettext("%(name)s played the %(card)s, which is burnt."), naming.card_name(card)
    return gettext("%(name)s laid the %(card)s."), naming.card_name(card)


def _flip_in_words(flip: Flip, values: dict[str, str]) -> str:
    words = [gettext("%(name)s flipped the %(card)s.") % values]
    if flip.paid:
        words.append(gettext("Owed card %(paid)s of %(debt)s.") % {"paid": flip.paid, "debt": DEBT})
    if flip.effect is Effect.TAKES:
        won = len(flip.pile_before) + 1
        words.append(ngettext("It takes %(n)s card.", "It takes %(n)s cards.", won) % {"n": won})
    elif flip.effect is Effect.DEMANDS:
        words.append(gettext("The next player owes four cards."))
    elif flip.effect is not Effect.NONE:
        words.append(gettext("It is burnt.") if flip.effect is Effect.BURNT else gettext("Both aces are burnt."))
    if flip.out:
        words.append(gettext("%(name)s is out.") % values)
    return " ".join(words)
