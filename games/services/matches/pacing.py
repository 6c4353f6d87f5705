"""When the next thing is due at a table in play. The pauses match the page's animations."""

from datetime import datetime, timedelta

from django.conf import settings

from games.bots.regulars import REGULARS
from games.engine.basra import Basra
from games.engine.daq_arba import DaqArba, Effect
from games.engine.game import Game

from .origins import origin_of
from .table import Table

DEAL = 1.2
LAID_CARD = 0.5
CAPTURE = 1.3
BASRA = 2.2
ROUND_SCORE = 7.0
# A turn of seconds ends this long after the clock that its player sees, since the table takes time to reach them and
# their move to come back. It is the same for everyone, so no client can claim more.
LINE_ALLOWANCE = 1.0
BOT_THOUGHT = (0.6, 1.2, 0.8, 1.5, 0.7)
# The regulars think while the last move is being shown.
REGULAR_THOUGHT = (0.1, 0.4, 0.2, 0.6, 0.2)


def owes(game: Game | None) -> bool:
    return isinstance(game, DaqArba) and game.owed > 0


def showing(game: Game) -> float:
    """Seconds that the page spends showing what has just happened."""
    if game.last is None:
        return DEAL
    if isinstance(game, DaqArba):
        return CAPTURE if game.last.effect is Effect.TAKES else LAID_CARD
    move = BASRA if game.last.basra else CAPTURE if game.last.takes else LAID_CARD
    if not game.round.plays:
        return move + ROUND_SCORE + DEAL
    return move + (DEAL if game.last.deal != game.round.deal else 0)


def bot_pause(game: Game, bot: str) -> float:
    """Seconds from the last move until this bot makes its own."""
    thoughts = REGULAR_THOUGHT if bot in REGULARS else BOT_THOUGHT
    return showing(game) + (thoughts[game.ply % len(thoughts)] if isinstance(game, Basra) else 0.2)


def next_due(table: Table, now: datetime) -> tuple[datetime | None, bool]:
    """When the ticker must act for the seat on turn, and whether that is a person's clock running out."""
    game = table.game
    if game is None or game.turn is None:
        return None, False
    if owes(game):
        return now + timedelta(seconds=settings.TEMPO * (showing(game) + 0.2)), False
    if bot := table.info.sitter_at(game.turn).played_by:
        longest = origin_of(table.info).longest_bot_pause
        return now + timedelta(seconds=settings.TEMPO * min(longest, bot_pause(game, bot))), False
    if table.info.days:
        return now + timedelta(days=table.info.days), True
    if table.info.pace:
        return now + timedelta(seconds=settings.TEMPO * showing(game) + table.info.pace + LINE_ALLOWANCE), True
    return None, False
