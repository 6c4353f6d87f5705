"""The matches that a request asks for, of those that a visitor may see."""

from http import HTTPStatus

from django.http import HttpRequest

from accounts.models import User
from games.engine.errors import BasraError
from games.extension import FilterError, Filters, history_of
from games.models import Result, Seat
from games.naming import PRESET_NAMES

from .answers import ApiError, bad_cursor, bad_value, cursor_asked


class History:
    def __init__(self, request: HttpRequest, player: User) -> None:
        self._seats = history_of(player, None, _filters(request))
        # None once everything has been read.
        self.cursor: str | None = cursor_asked(request)

    def read(self, size: int) -> list[Seat]:
        """The player's next seats, each with its match."""
        if self.cursor is None:
            return []
        try:
            seats, self.cursor = self._seats.read_on(self.cursor, size)
        except BasraError:
            raise bad_cursor() from None
        return seats


def _filters(request: HttpRequest) -> Filters:
    # The page ignores a wrong one of these, which a program would take for an answer.
    for name, known in (("result", Result.values), ("preset", list(PRESET_NAMES))):
        if request.GET.get(name, "") not in ("", *known):
            raise bad_value(name, f"one of {', '.join(known)}")
    try:
        return Filters.read(request.GET)
    except FilterError as error:
        raise ApiError(HTTPStatus.BAD_REQUEST, f"{error.field}: {error}.") from None
