"""Turns the day, and has each bot level play the boards that people have begun."""

import asyncio

from django.db.models import QuerySet
from django.utils import timezone

from basra_site.web.polls import any_of
from games.bots.levels import LEVELS
from games.extension import in_database, in_own_thread, workers

from . import days, replies
from .models import OPPONENT, Board, BotRound
from .opponent import play_round


def _awaiting_bots() -> QuerySet[Board]:
    return Board.objects.filter(awaits_bots=True)


_any_awaits_bots = any_of(_awaiting_bots)


def next_bot_round() -> tuple[Board, str] | None:
    if not _any_awaits_bots():
        return None
    for board in _awaiting_bots().select_related("day").order_by("pk"):
        played = set(board.bot_rounds.values_list("level", flat=True))
        if level := next((level for level in LEVELS if level not in played), None):
            return board, level
        Board.objects.filter(pk=board.pk).update(awaits_bots=False)
    return None


def seats_for(board: Board, level: str) -> list[str]:
    return [level if seat == board.seat else OPPONENT for seat in (0, 1)]


def store_bot_round(board: Board, level: str, points: tuple[int, ...], moves: list[str]) -> list[str] | None:
    """Gives the moves to play on from instead, if the opponent did not reply as it has to everyone else."""
    if opening := replies.correction(board, moves):
        return opening
    # Another process may have played it too.
    result = points[board.seat] - points[1 - board.seat]
    BotRound.objects.bulk_create(
        [BotRound(board=board, level=level, result=result, moves=moves)], ignore_conflicts=True
    )
    return None


async def play_bot_rounds() -> None:
    while workers.is_ready and (wanted := await in_database(next_bot_round)):
        board, level = wanted
        opening: list[str] | None = []
        while opening is not None:
            job = workers.submit(play_round, board.day.rules, board.deck, seats_for(board, level), opening)
            opening = await in_database(store_bot_round, board, level, *await asyncio.wrap_future(job))
        if workers.backlog:
            # People are waiting for their bots.
            return


async def turn_the_day() -> None:
    now = timezone.now()
    await in_database(days.today, now)
    while await in_database(days.call_off_unfinished, now):
        pass
    if await in_database(days.have_ended, now):
        await in_own_thread(days.close_days, now)
