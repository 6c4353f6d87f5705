"""A table in play."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext

from games.engine import captures
from games.engine.cards import JACK, JOKER, RANK, Card, Cards
from games.engine.daq_arba import DEBT, DaqObservation
from games.engine.moves import Move
from games.engine.observation import Observation
from games.engine.presets import Preset
from games.engine.scoring import capture_lines
from games.services.matches.bot_levels import searches, why_no_search
from games.services.matches.timeouts import one_more_is_leaving
from games.services.workers.pool import Core, workers
from games.views.common.chairs import position
from games.views.common.rendering import cached, joined, macros, render_frame

from .last_move import draw_last_move
from .people import name_of
from .render_cache import RenderCache, cache_for
from .sayings import regulars_at, saying_in_play
from .scene import Scene
from .scoreboard import draw_scoreboard
from .scores import score_sheet_of
from .stakes import stakes_of
from .wait import draw_wait

# The stylesheet has an arrangement for floors up to each of these sizes.
_FLOOR_SIZES = (4, 6, 8, 12, 16, 24)


class Choice(NamedTuple):
    """One way to play a card."""

    number: int
    move: Move
    takes: Cards
    label: str
    sweeps: bool = False
    points: int = 0
    basra: int = 0


def draw_playing(scene: Scene) -> SafeString:
    view = scene.view
    assert view is not None and view.turn is not None
    your_turn = scene.may_play and view.turn == view.seat and not scene.info.pause
    drawn, core = cache_for(scene), _core_for(scene)
    if isinstance(view, Observation):
        parts = _basra(scene, view, drawn, your_turn)
    else:
        parts = _daq_arba(scene, view, drawn, your_turn)
    # A new round takes the warning away, and the stakes are shown until everyone has played a card.
    is_warned = bool(your_turn and scene.own and one_more_is_leaving(scene.own, view))
    is_opening = view.ply < scene.info.rules.players
    html: str = macros("table/layout", scene.language).table(
        attributes=drawn.get("attributes", lambda: render_frame("table/attributes", scene=scene)),
        ply=view.ply,
        your_turn=your_turn,
        clock="" if scene.clock_ms is None else scene.clock_ms,
        status=drawn.get(
            ("status", view.turn),
            lambda: _status(scene, view.turn or 0, your_turn, core, is_warned, is_opening),
            (scene.deadline, core, is_warned, is_opening),
        ),
        last_move=draw_last_move(scene, drawn),
        saying=_saying(scene) if drawn.get("regulars", lambda: regulars_at(scene.info)) else "",
        wait=draw_wait(scene, view.turn) if scene.info.waits_until else "",
        **parts,
    )
    return SafeString(html)


def _saying(scene: Scene) -> str:
    saying = saying_in_play(scene)
    return render_frame("table/saying", saying=saying) if saying else ""


def _core_for(scene: Scene) -> Core:
    """A table at which no bot searches is always ready."""
    for sitter in scene.info.seats:
        if sitter and sitter.bot and searches(sitter.bot) and scene.info.rules.preset.is_basra:
            return workers.core
    return Core.READY


def _status(scene: Scene, turn: int, your_turn: bool, core: Core, is_warned: bool, is_opening: bool) -> SafeString:
    on_turn = scene.info.sitter_at(turn)
    # Only the player on turn holds the match up, so only their absence can be claimed.
    claimable = scene.may_play and not (scene.info.pace or scene.info.days) and scene.is_away(on_turn)
    return render_frame(
        "table/status",
        scene=scene,
        your_turn=your_turn,
        name=name_of(scene.info, on_turn),
        claimable=on_turn if claimable else None,
        is_warned=is_warned,
        stakes=stakes_of(scene) if is_opening else [],
        about_bots=_about_bots(scene, on_turn.bot, core),
    )


def _about_bots(scene: Scene, level_on_turn: str, core: Core) -> str:
    searchers = [sitter.bot for sitter in scene.info.sitters if searches(sitter.bot)]
    if core.is_lacking and any(map(scene.origin.may_weaken, searchers)):
        return gettext("This level cannot run here, so the medium bot plays for it")
    if core is Core.READY or not searches(level_on_turn):
        return ""
    return why_no_search() if core.is_lacking else gettext("The bots are getting ready")


def _seats(scene: Scene, drawn: RenderCache, holdings: Sequence[tuple[str, str]]) -> list[tuple[object, ...]]:
    """`holdings` has each seat's hand and pile."""
    assert scene.view is not None
    plates = drawn.get("plates", lambda: _plates(scene))
    return [(number, *plate, scene.view.turn == number, *holdings[number]) for number, plate in enumerate(plates)]


def _plates(scene: Scene) -> list[tuple[str, str]]:
    """Each seat's classes, and its avatar and name."""
    rules, own = scene.info.rules, scene.own.index if scene.own else 0
    return [
        (
            f"at-{position(rules.players, one.index, own)} side-{rules.side_of(one.index)}",
            render_frame(
                "table/plate", scene=scene, sitter=one, name=name_of(scene.info, one), away=scene.is_missed(one)
            ),
        )
        for one in scene.info.sitters
    ]


def _piles(scene: Scene, view: Observation) -> list[str]:
    """A side has one pile. A team's lies by the viewer, or by the player after them."""
    pieces, playing = macros("table/pieces", scene.language), macros("table/playing", scene.language)
    rules = view.rules
    piles = [""] * rules.players
    for step in range(rules.sides):
        seat = ((view.seat or 0) + step) % rules.players
        score = view.scores[rules.side_of(seat)]
        pile = (cached(pieces.pile_label, score.cards, len(score.basras)), score.cards, score.basras)
        piles[seat] = playing.pile(*pile) if score.basras else cached(playing.pile, *pile)
    return piles


def _plays_of_deal(view: Observation) -> str:
    """As deal.js reads them: the seat, the basra's worth, the card and what it took."""
    latest = view.plays[-view.rules.players * view.rules.preset.hand_size :]
    return ",".join([f"{p.seat} {p.basra} {' '.join((p.card, *p.takes))}" for p in latest if p.deal == view.deal])


def _floor(pieces: Any, cards: Cards, burnt: Iterable[Card]) -> str:
    return joined([cached(pieces.floor_card, card, card in burnt) for card in cards])


@cache
def _floor_size(cards: int) -> int:
    return next((size for size in _FLOOR_SIZES if cards <= size), _FLOOR_SIZES[-1])


def _basra(scene: Scene, view: Observation, drawn: RenderCache, your_turn: bool) -> dict[str, Any]:
    pieces = macros("table/pieces", scene.language)
    piles, scoreboard = drawn.get(
        "scores", lambda: (_piles(scene, view), draw_scoreboard(scene, view, drawn)), (view.round_number, view.scores)
    )
    holdings = [(cached(pieces.held, size), pile) for size, pile in zip(view.hand_sizes, piles, strict=True)]
    buried = view.buried[-view.stock_size :] if view.stock_size else ()
    round_just_ended = bool(view.finished_rounds) and not view.plays
    return {
        "deal": f"{view.round_number}.{view.deal}",
        "plays": _plays_of_deal(view),
        "scoreboard": scoreboard,
        "seats": _seats(scene, drawn, holdings),
        "stock": cached(pieces.stock, view.stock_size, view.round_number + 1, buried),
        "floor": _floor(pieces, view.floor, [card for card in view.floor if RANK[card] in (JACK, JOKER)]),
        "floor_size": _floor_size(len(view.floor)),
        "size_after_laying": _floor_size(len(view.floor) + 1) if your_turn else "",
        "hand": joined([cached(pieces.hand_card, card) for card in view.hand if scene.may_play]),
        "options": joined([_options(view, card, scene.language) for card in view.hand if your_turn]),
        "round_score": score_sheet_of(scene.info, view, view.round_number - 1) if round_just_ended else "",
    }


def _options(view: Observation, card: Card, language: str) -> str:
    ways, preset = view.choices(card), view.rules.preset
    takes = ways[0].takes
    if not takes:
        return _laying(card, language)
    # Taking one card recurs at every table. Larger captures have too many combinations to cache.
    draw = _pairing if len(ways) == len(takes) == 1 else _capturing
    return draw(preset, card, tuple(ways), len(takes) if len(takes) == len(view.floor) else 0, language)


@cache
def _laying(card: Card, language: str) -> str:
    return _buttons(card, [Choice(0, Move(card, ()), (), _label(0, False, False, language))], language)


def _capturing(preset: Preset, card: Card, ways: tuple[captures.Choice, ...], swept: int, language: str) -> str:
    """`swept` is the size of the floor if one of the ways takes all of it, and otherwise 0."""
    choices = []
    for number, (takes, basra) in enumerate(ways):
        sweeps = len(takes) == swept
        label = _label(len(takes), bool(basra), sweeps, language)
        points = sum(line.points for line in capture_lines(preset, card, takes, basra))
        choices.append(Choice(number, Move(card, takes), takes, label, sweeps, points, basra))
    return _buttons(card, choices, language)


_pairing = lru_cache(maxsize=2048)(_capturing)


def _label(taken: int, is_basra: bool, sweeps: bool, language: str) -> str:
    return cached(macros("table/pieces", language).option_label, taken, is_basra, sweeps)


def _buttons(card: Card, choices: list[Choice], language: str) -> str:
    html: str = macros("table/playing", language).options(card, choices)
    return html


def _daq_arba(scene: Scene, view: DaqObservation, drawn: RenderCache, your_turn: bool) -> dict[str, Any]:
    pieces = macros("table/pieces", scene.language)
    paid = DEBT - view.owed if view.owed else view.last.paid if view.last else 0
    return {
        "deal": "0.0",
        "owed": view.owed,
        "seats": _seats(scene, drawn, [("", cached(pieces.stack, size)) for size in view.stack_sizes]),
        "stock": cached(pieces.debt, len(view.pile), paid, bool(view.owed or paid)),
        "floor": _floor(pieces, view.pile, view.burnt),
        "floor_size": "pile",
        "hand": cached(pieces.flip, your_turn) if scene.may_play else "",
    }
