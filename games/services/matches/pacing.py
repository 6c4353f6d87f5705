"""When the next thing is due at a table in play. The pauses match the page's animations."""

from datetime import datetime, timedelta

from django.conf import settings

from games.bots.regulars import REGULARS
from games.engine.basra import Basra
from games.engine.daq_arba import DaqArba, Effect
from games.engine.game import Game
from games.models import Move

from .origins import origin_of
from .table import Sitter, Table

DEAL = 1.2
LAID_CARD = 0.5
CAPTURE = 1.3
BASRA = 2.2
ROUND_SCORE = 7.0
# A turn of seconds ends this long after the clock that its player sees, since the table takes time to reach them and
# their move to come back. It is the same for everyone, so no client can claim more.
LINE_ALLOWANCE = 1.0
# From the last tap past a round's score until a bot plays.
GLANCE = 0.4
# What brisk motion leaves of an animation or a bot's thought, as --motion does in motion.css.
BRISK = 0.5
BOT_THOUGHT = (0.6, 1.2, 0.8, 1.5, 0.7)
# The regulars think while the last move is being shown.
REGULAR_THOUGHT = (0.1, 0.4, 0.2, 0.6, 0.2)


def owes(game: Game | None) -> bool:
    return isinstance(game, DaqArba) and game.owed > 0


def showing(game: Game) -> float:
    """Seconds that the page spends showing what has just happened, not counting a round's score."""
    if game.last is None:
        return DEAL
    if isinstance(game, DaqArba):
        return CAPTURE if game.last.effect is Effect.TAKES else LAID_CARD
    move = BASRA if game.last.basra else CAPTURE if game.last.takes else LAID_CARD
    if not game.round.plays:
        return move + DEAL
    return move + (DEAL if game.last.deal != game.round.deal else 0)


def bot_pause(game: Game, bot: str) -> float:
    """Seconds from the last move until this bot makes its own."""
    thoughts = REGULAR_THOUGHT if bot in REGULARS else BOT_THOUGHT
    return showing(game) + (thoughts[game.ply % len(thoughts)] if isinstance(game, Basra) else 0.2)


def motion(table: Table) -> float:
    """Bots hurry only if every person at the table has chosen brisk motion. A person's clock never does."""
    return BRISK if all(sitter.brisk for sitter in table.info.sitters if sitter.user_id) else 1


def score_on_show(table: Table) -> int:
    """The round, counted from 1, whose score may be up: until each seat has played in the next. Otherwise 0."""
    game = table.game
    return game.rounds_dealt - 1 if isinstance(game, Basra) and len(game.round.plays) < game.rules.players else 0


def readers(table: Table) -> list[Sitter]:
    """The people who have neither tapped past that score nor played since."""
    game, number = table.game, score_on_show(table)
    played = {play.seat for play in game.round.plays} if number and isinstance(game, Basra) else set()
    return [
        one for one in table.info.sitters if not (one.played_by or one.scores_read >= number or one.index in played)
    ]


def after_the_last_tap(table: Table) -> timedelta:
    return timedelta(seconds=settings.TEMPO * motion(table) * GLANCE)


def _with_score(table: Table, pause: float, now: datetime) -> float:
    """This pause at the site's tempo, made long enough to read a round's score, however quickly the leader played."""
    game = table.game
    if not (settings.TEMPO and score_on_show(table) and isinstance(game, Basra)):
        return float(settings.TEMPO * pause)
    if not game.round.plays:
        return float(settings.TEMPO * (pause + ROUND_SCORE))
    last_card = Move.objects.filter(match=table.id, ply=game.ply - len(game.round.plays) - 1)
    # The server's clock may have been set back since.
    gone = max(0.0, (now - last_card.values_list("made_at", flat=True).get()).total_seconds())
    return float(max(settings.TEMPO * pause, settings.TEMPO * (BASRA + ROUND_SCORE) - gone))


def next_due(table: Table, now: datetime) -> tuple[datetime | None, bool]:
    """When the ticker must act for the seat on turn, and whether that is a person's clock running out."""
    game = table.game
    if game is None or game.turn is None or table.info.pause:
        return None, False
    if owes(game):
        return now + timedelta(seconds=settings.TEMPO * motion(table) * (showing(game) + 0.2)), False
    if bot := table.info.sitter_at(game.turn).played_by:
        pause = motion(table) * min(origin_of(table.info).longest_bot_pause, bot_pause(game, bot))
        seconds = _with_score(table, pause, now) if readers(table) else settings.TEMPO * pause
        return now + timedelta(seconds=seconds), False
    if table.info.days:
        return now + timedelta(days=table.info.days), True
    if table.info.pace and not table.info.waits_until:
        return now + timedelta(seconds=_with_score(table, showing(game), now) + table.info.pace + LINE_ALLOWANCE), True
    return None, False
