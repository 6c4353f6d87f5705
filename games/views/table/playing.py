"""A table in play."""

from collections.abc import Iterable
from typing import Any

from django.utils.safestring import SafeString

from games.engine.cards import JACK, JOKER, RANK, Cards
from games.engine.daq_arba import DEBT, DaqObservation
from games.engine.moves import Move
from games.engine.observation import Observation
from games.engine.scoring import capture_lines
from games.services.matches.table import Sitter
from games.templatetags.basra import faces_in
from games.views.common.rendering import fill, per_table_info, piece, render

from .last_move import draw_last_move
from .people import name_of, position
from .scene import Scene
from .score_sheet import draw_score_sheet

# The stylesheet has an arrangement for floors up to each of these sizes.
_FLOOR_SIZES = (4, 6, 8, 12, 16, 24)


def draw_playing(scene: Scene) -> SafeString:
    view, own = scene.view, scene.own
    assert view is not None and view.turn is not None
    your_turn = scene.may_play and view.turn == view.seat
    viewer = (own.index if own else None, scene.may_play)
    parts = _basra(scene, view, your_turn) if isinstance(view, Observation) else _daq_arba(scene, view, your_turn)
    return fill(
        "playing",
        scene.language,
        attributes=per_table_info(scene.info, ("attributes", *viewer), lambda: render("attributes", scene=scene)),
        ply=str(view.ply),
        your_turn="true" if your_turn else "false",
        clock="" if scene.clock_ms is None else str(scene.clock_ms),
        last_move=draw_last_move(scene),
        status=per_table_info(
            scene.info,
            ("status", scene.language, *viewer, view.turn),
            lambda: _status(scene, scene.info.sitter_at(view.turn or 0), your_turn),
        ),
        **parts,
    )


def _joined(pieces: Iterable[str]) -> SafeString:
    return SafeString("".join(pieces))


def _status(scene: Scene, on_turn: Sitter, your_turn: bool) -> SafeString:
    # The match waits for nobody but the player on turn.
    claimable = scene.may_play and not scene.info.pace and scene.is_away(on_turn)
    return render(
        "status",
        scene=scene,
        your_turn=your_turn,
        name=name_of(scene.info, on_turn),
        claimable=on_turn if claimable else None,
    )


def _seat(scene: Scene, sitter: Sitter, holdings: str) -> str:
    rules, seat = scene.info.rules, sitter.index
    away = scene.is_away(sitter)
    plate = per_table_info(
        scene.info,
        ("plate", scene.language, seat, away),
        lambda: render("plate", sitter=sitter, name=name_of(scene.info, sitter), away=away),
    )
    where = position(rules.players, seat, scene.own.index if scene.own else 0)
    on_turn = " on-turn" if scene.view and scene.view.turn == seat else ""
    return (
        f'<div class="seat at-{where} side-{rules.side_of(seat)}{on_turn}" data-seat="{seat}">'
        f'{plate}<div class="holdings">{holdings}</div></div>'
    )


def _floor(scene: Scene, cards: Cards, burnt: Iterable[str]) -> SafeString:
    return _joined(piece("floor_card", scene.language, card=card, burnt=card in burnt) for card in cards)


def _basra(scene: Scene, view: Observation, your_turn: bool) -> dict[str, Any]:
    language, rules = scene.language, view.rules
    seats = []
    for sitter in scene.info.sitters:
        side = rules.side_of(sitter.index)
        score = view.scores[side]
        held = piece("held", language, count=view.hand_sizes[sitter.index])
        label = piece("pile_label", language, count=score.cards, basras=len(score.basras))
        pile = fill("pile", language, label=label, count=score.cards, basras=faces_in(language, score.basras))
        points = piece("points", language, points=view.banked_points[side] + score.points)
        seats.append(_seat(scene, sitter, f"{held}{pile}{points}"))
    round_just_ended = bool(view.finished_rounds) and not view.plays
    return {
        "deal": f"{view.round_number}.{view.deal}",
        "seats": _joined(seats),
        "stock": piece(
            "stock",
            language,
            count=view.stock_size,
            number=view.round_number + 1,
            buried=view.buried[-view.stock_size :] if view.stock_size else (),
            carried=view.stake if view.stake > rules.preset.most_cards else 0,
        ),
        "floor": _floor(scene, view.floor, [card for card in view.floor if RANK[card] in (JACK, JOKER)]),
        "floor_size": str(next((size for size in _FLOOR_SIZES if len(view.floor) <= size), _FLOOR_SIZES[-1])),
        "hand": _joined(piece("hand_card", language, card=card) for card in view.hand),
        "options": _joined(_options(scene, view, card) for card in view.hand if your_turn),
        "round_score": draw_score_sheet(scene.info, view, view.round_number - 1) if round_just_ended else "",
    }


def _options(scene: Scene, view: Observation, card: str) -> SafeString:
    """A button for each way to play the card."""
    choices = view.choices(card)
    buttons = _joined(
        fill(
            "option",
            scene.language,
            card=card,
            move=Move(card, takes),
            number=str(number),
            takes=" ".join(takes),
            taken=faces_in(scene.language, takes),
            label=piece(
                "option_label",
                scene.language,
                count=len(takes),
                basra=bool(basra),
                sweeps=len(takes) == len(view.floor),
            ),
            pictured=len(choices) > 1 and len(takes) < len(view.floor),
            several=len(choices) > 1,
            points=sum(line.points for line in capture_lines(view.rules.preset, card, takes, basra)),
        )
        for number, (takes, basra) in enumerate(choices)
    )
    return SafeString(f'<div class="options" data-for="{card}">{buttons}</div>')


def _daq_arba(scene: Scene, view: DaqObservation, your_turn: bool) -> dict[str, Any]:
    language = scene.language
    seats = (
        _seat(scene, sitter, piece("stack", language, count=view.stack_sizes[sitter.index]))
        for sitter in scene.info.sitters
    )
    paid = DEBT - view.owed if view.owed else view.last.paid if view.last else 0
    return {
        "deal": "0.0",
        "owed": str(view.owed),
        "seats": _joined(seats),
        "stock": piece("debt", language, pile=len(view.pile), paid=paid, counting=bool(view.owed or paid)),
        "floor": _floor(scene, view.pile, view.burnt),
        "floor_size": "pile",
        "flip": piece("flip", language, your_turn=your_turn) if scene.may_play else "",
    }
