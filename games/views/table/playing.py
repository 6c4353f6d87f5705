"""A table in play."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from django.utils.safestring import SafeString

from games.engine.cards import JACK, JOKER, RANK, Card, Cards
from games.engine.daq_arba import DEBT, DaqObservation
from games.engine.moves import Move
from games.engine.observation import Observation
from games.engine.scoring import capture_lines
from games.services.matches.table import Sitter, TableInfo
from games.views.common.rendering import cached, joined, macros, render

from .last_move import draw_last_move
from .people import name_of, position
from .scene import Scene
from .scores import score_sheet_of

# The stylesheet has an arrangement for floors up to each of these sizes.
_FLOOR_SIZES = (4, 6, 8, 12, 16, 24)

# The parts that no move changes. They are forgotten with the TableInfo that they were drawn from.
_kept: WeakKeyDictionary[TableInfo, dict[Hashable, str]] = WeakKeyDictionary()


class Choice(NamedTuple):
    """One way to play a card."""

    number: int
    move: Move
    takes: Cards
    label: str
    sweeps: bool
    points: int


def draw_playing(scene: Scene) -> SafeString:
    view = scene.view
    assert view is not None and view.turn is not None
    your_turn = scene.may_play and view.turn == view.seat
    parts = _basra(scene, view, your_turn) if isinstance(view, Observation) else _daq_arba(scene, view, your_turn)
    html = macros("table/playing", scene.language).table(
        attributes=_keep(scene, "attributes", lambda: render("table/attributes", scene=scene)),
        ply=view.ply,
        your_turn=your_turn,
        clock="" if scene.clock_ms is None else scene.clock_ms,
        status=_keep(scene, ("status", view.turn), lambda: _status(scene, view.turn or 0, your_turn)),
        last_move=draw_last_move(scene),
        **parts,
    )
    return SafeString(html.strip())


def _keep(scene: Scene, part: Hashable, draw: Callable[[], str]) -> str:
    assert scene.view is not None
    kept, key = _kept.setdefault(scene.info, {}), (part, scene.language, scene.view.seat, scene.may_play)
    if key not in kept:
        kept[key] = draw()
    return kept[key]


def _status(scene: Scene, turn: int, your_turn: bool) -> SafeString:
    on_turn = scene.info.sitter_at(turn)
    # Only the player on turn holds the match up, so only their absence can be claimed.
    claimable = scene.may_play and not scene.info.pace and scene.is_away(on_turn)
    return render(
        "table/status",
        scene=scene,
        your_turn=your_turn,
        name=name_of(scene.info, on_turn),
        claimable=on_turn if claimable else None,
    )


def _seat(scene: Scene, sitter: Sitter, holdings: str) -> str:
    assert scene.view is not None
    rules, number = scene.info.rules, sitter.index
    plate = _keep(
        scene,
        ("plate", number),
        lambda: render("table/plate", sitter=sitter, name=name_of(scene.info, sitter), away=scene.is_away(sitter)),
    )
    where = position(rules.players, number, scene.view.seat or 0)
    seat: Callable[..., str] = macros("table/playing", scene.language).seat
    return seat(number, rules.side_of(number), where, scene.view.turn == number, plate, holdings)


def _floor(pieces: Any, cards: Cards, burnt: Iterable[Card]) -> str:
    return joined([cached(pieces.floor_card, card, card in burnt) for card in cards])


def _basra(scene: Scene, view: Observation, your_turn: bool) -> dict[str, Any]:
    pieces, playing = macros("table/pieces", scene.language), macros("table/playing", scene.language)
    seats = []
    for sitter in scene.info.sitters:
        side = view.rules.side_of(sitter.index)
        score = view.scores[side]
        pile = (cached(pieces.pile_label, score.cards, len(score.basras)), score.cards, score.basras)
        holdings = (
            cached(pieces.held, view.hand_sizes[sitter.index]),
            playing.pile(*pile) if score.basras else cached(playing.pile, *pile),
            cached(pieces.points_won, view.banked_points[side] + score.points),
        )
        seats.append(_seat(scene, sitter, joined(holdings)))
    buried = view.buried[-view.stock_size :] if view.stock_size else ()
    carried = view.stake if view.stake > view.rules.preset.most_cards else 0
    round_just_ended = bool(view.finished_rounds) and not view.plays
    return {
        "deal": f"{view.round_number}.{view.deal}",
        "seats": joined(seats),
        "stock": cached(pieces.stock, view.stock_size, view.round_number + 1, buried, carried),
        "floor": _floor(pieces, view.floor, [card for card in view.floor if RANK[card] in (JACK, JOKER)]),
        "floor_size": next((size for size in _FLOOR_SIZES if len(view.floor) <= size), _FLOOR_SIZES[-1]),
        "hand": joined([cached(pieces.hand_card, card) for card in view.hand]),
        "options": joined([_options(pieces, playing.options, view, card) for card in view.hand if your_turn]),
        "round_score": score_sheet_of(scene.info, view, view.round_number - 1) if round_just_ended else "",
    }


def _options(pieces: Any, options: Callable[..., str], view: Observation, card: Card) -> str:
    choices = []
    for number, (takes, basra) in enumerate(view.choices(card)):
        sweeps = len(takes) == len(view.floor)
        label = cached(pieces.option_label, len(takes), bool(basra), sweeps)
        points = sum(line.points for line in capture_lines(view.rules.preset, card, takes, basra))
        choices.append(Choice(number, Move(card, takes), takes, label, sweeps, points))
    # Laying a card looks the same at every table. Captures have too many combinations to cache.
    return options(card, choices) if choices[0].takes else cached(options, card, tuple(choices))


def _daq_arba(scene: Scene, view: DaqObservation, your_turn: bool) -> dict[str, Any]:
    pieces = macros("table/pieces", scene.language)
    seats = [_seat(scene, one, cached(pieces.stack, view.stack_sizes[one.index])) for one in scene.info.sitters]
    paid = DEBT - view.owed if view.owed else view.last.paid if view.last else 0
    return {
        "deal": "0.0",
        "owed": view.owed,
        "seats": joined(seats),
        "stock": cached(pieces.debt, len(view.pile), paid, bool(view.owed or paid)),
        "floor": _floor(pieces, view.pile, view.burnt),
        "floor_size": "pile",
        "hand": cached(pieces.flip, your_turn) if scene.may_play else "",
    }
