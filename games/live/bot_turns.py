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

# If all fail, the turn is leased again when this lease ends.
TRIES = 2
# Under the lease, so that a bot's turn is answered before another process takes it over.
LONGEST_THOUGHT = BOT_LEASE.total_seconds() - 2


async def play_turn(turn: BotTurn) -> None:
    for _ in range(TRIES):
        try:
            move = await turn.origin.bot_move(turn.level, turn.view) or await _timely_move(turn)
        except Exception as error:
            logger.warning("A bot of match %d gave no move (%s); it tries again.", turn.match_id, type(error).__name__)
        else:
            await in_database(play_bot_move, turn, move, rooms.known(turn.match_id), lane=Lane.ENDINGS)
            return


async def _timely_move(turn: BotTurn) -> Move:
    try:
        job = workers.submit(choose, turn.level, turn.view, turn.match_id)
        return await asyncio.wait_for(asyncio.wrap_future(job), LONGEST_THOUGHT)
    except Exception as error:
        logger.warning("A bot of match %d gave no move (%s); it plays greedily.", turn.match_id, type(error).__name__)
        return greedy_move(turn.view)
