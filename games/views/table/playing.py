"""A table in play."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from django.utils.safestring import SafeString

from games.engine.cards import JACK, JOKER, RANK, Card
from games.engine.daq_arba import DEBT, DaqObservation
from games.engine.moves import Move
from games.engine.observation import Observation
from games.engine.scoring import capture_lines
from games.services.matches.table import TableInfo
from games.views.common.rendering import macro_cache, render

from .last_move import draw_last_move
from .people import name_of, position
from .scene import Scene
from .scores import score_sheet_of

# The stylesheet has an arrangement for floors up to each of these sizes.
_FLOOR_SIZES = (4, 6, 8, 12, 16, 24)

# The parts that no move changes. They are forgotten with the TableInfo that they were drawn from.
_kept: WeakKeyDictionary[TableInfo, dict[Hashable, Any]] = WeakKeyDictionary()


class SeatShown(NamedTuple):
    number: int
    side: int
    position: str
    plate: SafeString


class Choice(NamedTuple):
    """One way to play a card."""

    number: int
    move: Move
    takes: str
    basra: bool
    sweeps: bool
    points: int


def draw_playing(scene: Scene) -> SafeString:
    view = scene.view
    assert view is not None and view.turn is not None
    may_play = scene.may_play
    your_turn = may_play and view.turn == view.seat
    kept, viewer = _kept.setdefault(scene.info, {}), (scene.language, view.seat, may_play)

    def keep(part: Hashable, draw: Callable[[], Any]) -> Any:
        if (part, viewer) not in kept:
            kept[part, viewer] = draw()
        return kept[part, viewer]

    return render(
        "table/basra" if isinstance(view, Observation) else "table/daq_arba",
        cached=macro_cache(scene.language),
        view=view,
        may_play=may_play,
        your_turn=your_turn,
        clock="" if scene.clock_ms is None else scene.clock_ms,
        attributes=keep("attributes", lambda: render("table/attributes", scene=scene)),
        seats=keep("seats", lambda: _seats(scene)),
        status=keep(view.turn, lambda: _status(scene, view.turn or 0, your_turn)),
        last_move=draw_last_move(scene),
        **(_basra(scene, view, your_turn) if isinstance(view, Observation) else _daq_arba(view)),
    )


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


def _seats(scene: Scene) -> list[SeatShown]:
    rules = scene.info.rules
    return [
        SeatShown(
            sitter.index,
            rules.side_of(sitter.index),
            position(rules.players, sitter.index, scene.own.index if scene.own else 0),
            render("table/plate", sitter=sitter, name=name_of(scene.info, sitter), away=scene.is_away(sitter)),
        )
        for sitter in scene.info.sitters
    ]


def _basra(scene: Scene, view: Observation, your_turn: bool) -> dict[str, Any]:
    round_just_ended = bool(view.finished_rounds) and not view.plays
    return {
        "deal": f"{view.round_number}.{view.deal}",
        "owed": "",
        "buried": view.buried[-view.stock_size :] if view.stock_size else (),
        "carried": view.stake if view.stake > view.rules.preset.most_cards else 0,
        "burnt": [card for card in view.floor if RANK[card] in (JACK, JOKER)],
        "floor_size": next((size for size in _FLOOR_SIZES if len(view.floor) <= size), _FLOOR_SIZES[-1]),
        "options": [(card, _choices(view, card)) for card in view.hand if your_turn],
        "round_score": score_sheet_of(scene.info, view, view.round_number - 1) if round_just_ended else "",
    }


def _choices(view: Observation, card: Card) -> list[Choice]:
    return [
        Choice(
            number,
            Move(card, takes),
            " ".join(takes),
            bool(basra),
            len(takes) == len(view.floor),
            sum(line.points for line in capture_lines(view.rules.preset, card, takes, basra)),
        )
        for number, (takes, basra) in enumerate(view.choices(card))
    ]


def _daq_arba(view: DaqObservation) -> dict[str, Any]:
    paid = DEBT - view.owed if view.owed else view.last.paid if view.last else 0
    return {"deal": "0.0", "owed": view.owed, "paid": paid, "floor_size": "pile", "round_score": ""}
