"""Has a worker choose a bot's move, and plays it."""

import asyncio
import logging

from games.bots.greedy import greedy_move
from games.bots.levels import choose
from games.engine.moves import Move
from games.services.clocks.deadlines import BOT_LEASE, BotTurn, play_bot_move
from games.services.workers.pool import workers

from .database import Lane, in_database
from .rooms import rooms

logger = logging.getLogger(__name__)

# A worker that has died is replaced for the second.
TRIES = 2
# Under the lease, so that a bot's turn is answered before another process takes it over.
LONGEST_THOUGHT = BOT_LEASE.total_seconds() - 2
# A new worker loads the core first, at low priority.
LONGEST_START = 60

# Each turn that is being thought about here, as a match's id and a ply.
_thinking: set[tuple[int, int]] = set()


async def play_turn(turn: BotTurn) -> None:
    """If it plays nothing, the turn is leased again when this lease ends."""
    if (key := (turn.match_id, turn.view.ply)) in _thinking:
        return
    _thinking.add(key)
    try:
        move = await _move(turn)
    finally:
        _thinking.discard(key)
    if move:
        await in_database(play_bot_move, turn, move, rooms.known(turn.match_id), lane=Lane.ENDINGS)


async def _move(turn: BotTurn) -> Move | None:
    for tries_left in reversed(range(TRIES)):
        try:
            return await turn.origin.bot_move(turn.level, turn.view) or await _usual_move(turn)
        except Exception as error:
            if not workers.is_ready:
                return None
            gives_up = turn.origin.may_weaken(turn.level) and (isinstance(error, TimeoutError) or not tries_left)
            instead = "plays greedily" if gives_up else "tries again"
            logger.warning("A bot of match %d gave no move (%s); it %s.", turn.match_id, type(error).__name__, instead)
            if gives_up:
                return greedy_move(turn.view)
    return None


async def _usual_move(turn: BotTurn) -> Move:
    job = workers.submit(choose, turn.level, turn.view, turn.match_id)
    # Nothing can stand in for a regular, so giving up on its job would only send it to the back of the queue.
    may_hurry = workers.is_warm and turn.origin.may_weaken(turn.level)
    return await asyncio.wait_for(asyncio.wrap_future(job), LONGEST_THOUGHT if may_hurry else LONGEST_START)
