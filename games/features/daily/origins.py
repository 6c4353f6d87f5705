"""The tables of the daily deal, and the seal on their cards."""

import asyncio
from collections.abc import Sequence
from datetime import datetime

from django.utils.translation import gettext, gettext_lazy

from basra_site.web.dates import site_date
from games.engine.errors import N_
from games.engine.game import View
from games.engine.moves import Move
from games.extension import AnyMatch, Origin, TableInfo, Wording, workers
from games.models import EndReason, Match, Seat, Status

from .models import Attempt, Board
from .opponent import steady_move
from .scores import scored


def is_open_to(board: Board, user_id: int | None) -> bool:
    """Until its day ends, a board is sealed to everyone who has not finished it."""
    return board.day_id < site_date() or scored().filter(board=board, user=user_id or 0).exists()


class Practice(Origin):
    name = "daily-practice"
    event_route = "daily_of_match"
    takes_seeds = has_winner = False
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
        title = gettext("Daily deal, board %(number)s") if self is DAILY else gettext("Practice, board %(number)s")
        return title % {"number": board.number}

    def deal_time(self, match: Match, seats: Sequence[Seat]) -> datetime:
        return match.created_at

    def wording(self, info: TableInfo) -> Wording:
        if info.status == Status.FINISHED:
            return Wording(outcome=gettext("Board finished"), event_button=gettext("See how you did"))
        if self is DAILY and info.end_reason == EndReason.ABANDONED:
            return Wording(why_it_ended=gettext("The day ended before this board was finished."))
        return Wording()

    async def bot_move(self, level: str, view: View) -> Move:
        """Everyone must meet the same opponent, so it thinks just as hard when the server is busy."""
        return await asyncio.wrap_future(workers.submit(steady_move, level, view))


class Daily(Practice):
    name = "daily"
    label = gettext_lazy("Daily deal")
    is_open_to_all = may_resign = counts_basras = False

    def may_watch(self, match: AnyMatch, user_id: int | None) -> bool:
        attempt = Attempt.objects.select_related("board").get(match=match.id)
        return attempt.user_id == user_id or is_open_to(attempt.board, user_id)

    def may_reveal(self, match: AnyMatch, user_id: int | None) -> bool:
        return match.has_ended and is_open_to(Board.objects.get(attempts__match=match.id), user_id)


DAILY, PRACTICE = Daily(), Practice()
