"""A position on the real table, with no match behind it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext, pgettext

from games.engine.basra import Basra
from games.engine.moves import Move, parse_move
from games.engine.observation import Observation
from games.engine.rules import Rules
from games.extension import Scene, Sitter, TableInfo, draw_playing, score_sheet_of
from games.models import Status


def page_context(game: Basra) -> dict[str, Any]:
    """For the page that asks the seat on turn for a move."""
    view = game.observe(game.turn)
    table, sheet = _draw(view)
    return {"table": table, "sheet": sheet, "rules": game.rules, "tempo": str(settings.TEMPO)}


def posted_move(request: HttpRequest, game: Basra) -> Move:
    """With its capture written out. Raises BasraError unless it is legal."""
    move = game.play(parse_move(request.POST.get("move", ""))).last_move
    assert move is not None
    return move


def frames(game: Basra, moves: Iterable[Move]) -> list[str]:
    """The table after each move, as the seat now on turn sees it. None of them offers a move."""
    seat, drawn = game.turn, []
    assert seat is not None
    for move in moves:
        before, game = game, game.play(move)
        view = replace(_at_end_of_deal(before, game, seat), turn=(seat + 1) % game.rules.players)
        drawn.append("".join(_draw(view)))
    return drawn


def _at_end_of_deal(before: Basra, game: Basra, seat: int) -> Observation:
    """The table stays as the deal's last move left it, instead of going on to the next deal or round."""
    view, earlier = game.observe(seat), before.observe(seat)
    if game.turn is None:
        scores = game.finished_rounds[-1].sides
        kept = {name: getattr(earlier, name) for name in ("banked_points", "banked_cards", "finished_rounds", "stake")}
        return replace(view, scores=scores, **kept)
    if view.deal != earlier.deal:
        empty = (0,) * game.rules.players
        return replace(view, hand=(), hand_sizes=empty, deal=earlier.deal, stock_size=earlier.stock_size)
    return view


def _draw(view: Observation) -> tuple[SafeString, SafeString]:
    assert view.seat is not None
    info = _info(view.rules, view.seat)
    scene = Scene(info, view, info.sitter_at(view.seat), True, get_language(), "", None)
    sheet = score_sheet_of(info, view, view.round_number)
    return draw_playing(scene), format_html('<div id="sheet" hx-swap-oob="true">{}</div>', sheet)


def _info(rules: Rules, own: int) -> TableInfo:
    return TableInfo(
        id=0,
        code="",
        rules=rules,
        pace=0,
        listed=False,
        rated=False,
        unrated_because="",
        host_id=None,
        commitment="",
        status=Status.PLAYING,
        end_reason="",
        seats=tuple(_sitter(seat, _name(rules, own, seat)) for seat in range(rules.players)),
        is_rematch=False,
        rematch_host_id=None,
    )


def _name(rules: Rules, own: int, seat: int) -> str:
    if seat == own:
        return pgettext("score", "You")
    if rules.side_of(seat) == rules.side_of(own):
        return gettext("Partner")
    opponents = [other for other in range(rules.players) if rules.side_of(other) != rules.side_of(own)]
    return gettext("Opponent") + (f" {opponents.index(seat) + 1}" if len(opponents) > 1 else "")


def _sitter(seat: int, name: str) -> Sitter:
    return Sitter(
        index=seat,
        user_id=None,
        username=name,
        bot="",
        rating=None,
        provisional=False,
        has_seed=True,
        invited=False,
        series_wins=0,
        away_since=None,
        timeouts_in_a_row=0,
        left_why="",
        result="",
        place=None,
        change=None,
    )
