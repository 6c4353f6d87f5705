"""The tables of the daily deal, and the seal on their cards."""

import asyncio
from collections.abc import Sequence
from datetime import datetime

from django.utils.translation import gettext, gettext_lazy

from basra_site.web.dates import end_of
from games import models
from games.engine.errors import N_
from games.engine.game import View
from games.engine.moves import Move, parse_move
from games.extension import AnyMatch, Origin, Table, TableInfo, Wording, workers
from games.models import EndReason, Match, Seat, Status

from . import replies
from .models import Attempt, Board
from .opponent import steady_move
from .scores import scored


def is_open_to(board: Board, user_id: int | None) -> bool:
    """Until its day ends, a board is sealed to everyone who has not finished it."""
    return board.day.has_ended() or scored().filter(board=board, user=user_id or 0).exists()


class Practice(Origin):
    name = "daily-practice"
    label = gettext_lazy("Daily deal practice")
    event_route = "daily_of_match"
    takes_seeds = has_winner = counts_in_careers = takes_weaker_bots = may_wait = False
    shuffle_at_table = gettext_lazy(
        "Everyone gets the same cards, so no player adds a seed. This is the shuffle's commitment; the review checks it"
        " when the match is over."
    )
    shuffle_in_review = gettext_lazy(
        "In the daily deal everyone gets the same cards, so no player adds a seed. Your browser now works out the deck"
        " again from the secret."
    )
    why_no_hints = N_("there are no hints in the daily deal")
    longest_bot_pause = 1.4

    def title(self, match: AnyMatch) -> str:
        board = Board.objects.get(attempts__match=match.id)
        title = (
            gettext("Daily deal, board %(number)s")
            if isinstance(self, Daily)
            else gettext("Practice, board %(number)s")
        )
        return title % {"number": board.number}

    def deal_time(self, match: Match, seats: Sequence[Seat]) -> datetime:
        return match.created_at

    def wording(self, info: TableInfo) -> Wording:
        if info.status == Status.FINISHED:
            return Wording(outcome=gettext("Board finished"), event_button=gettext("See how you did"))
        return Wording()

    async def bot_move(self, level: str, view: View) -> Move:
        """Everyone must meet the same opponent, so its seed is fixed and it has as long as it needs."""
        return await asyncio.wrap_future(workers.submit(steady_move, level, view))

    def settle_bot_move(self, table: Table, chosen: Move) -> Move:
        assert table.game is not None
        board_id = Attempt.objects.values_list("board", flat=True).get(match=table.id)
        line = list(models.Move.objects.filter(match=table.id).order_by("ply").values_list("text", flat=True))
        return parse_move(replies.settle(board_id, line, str(table.game.play(chosen).last_move)))


class Daily(Practice):
    name = "daily"
    label = gettext_lazy("Daily deal")
    may_resign = False

    def finish_by(self, match: AnyMatch) -> datetime | None:
        return None if match.has_ended else end_of(Board.objects.get(attempts__match=match.id).day_id)

    def wording(self, info: TableInfo) -> Wording:
        return _too_late() if info.end_reason == EndReason.ABANDONED else super().wording(info)

    def may_watch(self, match: AnyMatch, user_id: int | None) -> bool:
        attempt = Attempt.objects.select_related("board__day").get(match=match.id)
        return attempt.user_id == user_id or is_open_to(attempt.board, user_id)

    def may_reveal(self, match: AnyMatch, user_id: int | None) -> bool:
        return match.has_ended and is_open_to(Board.objects.get(attempts__match=match.id), user_id)


class Late(Daily):
    """What a board becomes when its last move is made after its day has ended."""

    name = "daily-late"

    def wording(self, info: TableInfo) -> Wording:
        return _too_late()


def _too_late() -> Wording:
    why = gettext("The day ended before this board was finished, so it is not scored.")
    return Wording(outcome=gettext("Not scored"), why_it_ended=why)


DAILY, PRACTICE, LATE = Daily(), Practice(), Late()
