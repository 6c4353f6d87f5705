"""The tables of the daily deal, and the seal on their cards."""

from collections.abc import Sequence
from datetime import datetime

from django.utils.translation import gettext

from basra_site.web.dates import site_date
from games.models import Match, Seat
from games.services.matches.origins import AnyMatch, Origin, register

from .models import Attempt, Board
from .scores import scored


def is_open_to(board: Board, user_id: int | None) -> bool:
    """Until its day ends, a board is sealed to everyone who has not finished it."""
    return board.day_id < site_date() or scored().filter(board=board, user=user_id or 0).exists()


class Practice(Origin):
    name = "daily-practice"
    event_route = "daily_of_match"
    is_duplicate = True

    def title(self, match: AnyMatch) -> str:
        board = Board.objects.get(attempts__match=match.id)
        title = gettext("Daily deal, board %(number)s") if self is DAILY else gettext("Practice, board %(number)s")
        return title % {"number": board.number}

    def deal_time(self, match: Match, seats: Sequence[Seat]) -> datetime:
        return match.created_at


class Daily(Practice):
    name = "daily"
    is_sealed = True
    is_open_to_all = may_resign = False

    def may_watch(self, match: AnyMatch, user_id: int | None) -> bool:
        attempt = Attempt.objects.select_related("board").get(match=match.id)
        return attempt.user_id == user_id or is_open_to(attempt.board, user_id)

    def may_reveal(self, match: AnyMatch, user_id: int | None) -> bool:
        return match.has_ended and is_open_to(Board.objects.get(attempts__match=match.id), user_id)


DAILY, PRACTICE = register(Daily()), register(Practice())
