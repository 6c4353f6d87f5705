from datetime import datetime
from http import HTTPStatus
from typing import NamedTuple

from django.core import signing
from django.db.models import Max
from django.http import HttpRequest, JsonResponse
from django.utils import timezone

from games.bots.regulars import REGULARS
from games.extension import AllTime, Spot
from games.models import Pool, RatingChange
from games.naming import bot_name

from .answers import ApiError, as_json, bad_cursor, bad_value, cursor_asked, endpoint, next_address, rows_asked

# Each page reads the rating changes since the first, so this bounds its work.
LONGEST_READING_MINUTES = 30


class Reading(NamedTuple):
    """How far a client has read, in the board as it stood at its first page."""

    began: int
    last_change: int
    rows: int = 0
    after: Spot | None = None


@endpoint
def leaderboard(request: HttpRequest) -> JsonResponse:
    pool, size, now = request.GET.get("pool") or Pool.DUEL.value, rows_asked(request), timezone.now()
    if pool not in Pool.values:
        raise bad_value("pool", f"one of {', '.join(Pool.values)}")
    signer = signing.Signer(salt=f"api.leaderboard.{pool}")
    reading = _reading(cursor_asked(request), signer, now)
    rows = AllTime(now).onward(pool, reading.after, reading.last_change, size + 1)
    onward = reading._replace(rows=reading.rows + size, after=rows[size - 1][0]) if len(rows) > size else None
    players = [
        {
            "name": rating.user.username,
            "rank": position if spot.group == "ranked" else None,
            "rating": round(rating.value),
            "provisional": rating.provisional,
            "matches": rating.matches,
        }
        for position, (spot, rating) in enumerate(rows[:size], reading.rows + 1)
    ]
    regulars = [
        {"id": one.id, "name": bot_name(one.id), "rating": one.rating}
        for one in sorted(REGULARS.values(), key=lambda one: -one.rating)
        if pool == Pool.HOUSE
    ]
    following = next_address(request, signer.sign_object(onward) if onward else None)
    return as_json({"pool": pool, "players": players, "regulars": regulars, "next": following})


def _reading(cursor: str, signer: signing.Signer, now: datetime) -> Reading:
    if not cursor:
        return Reading(int(now.timestamp()), RatingChange.objects.aggregate(id=Max("id", default=0))["id"])
    try:
        began, last_change, rows, after = signer.unsign_object(cursor)
    except signing.BadSignature:
        raise bad_cursor() from None
    if now.timestamp() - began > 60 * LONGEST_READING_MINUTES:
        cause = f"The cursor is over {LONGEST_READING_MINUTES} minutes old. Start again from the first page."
        raise ApiError(HTTPStatus.BAD_REQUEST, cause)
    return Reading(began, last_change, rows, Spot(*after))
