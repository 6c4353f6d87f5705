"""A player's figures and matches."""

from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, JsonResponse
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from basra_site.web.addresses import public_address
from games.extension import AllTime, Row, player_named, rows_of
from games.models import Career, Pool

from .answers import ApiError, as_json, endpoint, next_address, rows_asked
from .history import History

TOTALS = ("played", "wins", "draws", "losses", "basras", "rounds", "streak", "best_streak")


def find_player(name: str) -> User:
    if found := player_named(name):
        return found
    raise ApiError(HTTPStatus.NOT_FOUND, "No player has this name.")


@endpoint
def player(request: HttpRequest, name: str) -> JsonResponse:
    user = find_player(name)
    career = Career.objects.filter(user=user).first() or Career()
    standings = AllTime(timezone.now()).standings(user.ratings.all())
    ratings = {
        standing.rating.pool: {
            "rating": round(standing.rating.value),
            "rank": standing.rank,
            "provisional": standing.rating.provisional,
            "matches": standing.rating.matches,
            "peak": round(standing.rating.peak),
        }
        for standing in sorted(standings, key=lambda standing: Pool.values.index(standing.rating.pool))
    }
    return as_json(
        {
            "name": user.username,
            "url": public_address(request, reverse("profile", args=[user.username])),
            "active": user.is_active,
            "ratings": ratings,
            "totals": {total: getattr(career, total) for total in TOTALS},
        }
    )


@endpoint
def matches(request: HttpRequest, name: str) -> JsonResponse:
    user = find_player(name)
    history = History(request, user)
    seats = history.read(rows_asked(request))
    listed = [_match(request, row) for row in rows_of(user, seats, None)]
    return as_json({"matches": listed, "next": next_address(request, history.cursor)})


def _match(request: HttpRequest, row: Row) -> dict[str, Any]:
    seat, match = row.seat, row.seat.match
    return {
        "id": match.code,
        "url": public_address(request, reverse("review", args=[match.code])),
        "ended_at": seat.ended_at,
        "result": row.result,
        "place": seat.place,
        "points": seat.points,
        "basras": seat.basras,
        "rounds": seat.rounds,
        "rated": match.rated,
        "rating_change": row.change,
        "void": match.voided_at is not None,
        "rules": {rule: getattr(match, rule) for rule in ("preset", "players", "teams", "jokers", "target")}
        | {"changes": match.preset_changes},
        "sides": [
            {
                "players": [
                    {"name": name.text, "has_profile": name.has_profile, "bot": name.is_bot, "left": left}
                    for name, left in side.names
                ],
                "points": side.points,
                "place": side.place,
            }
            for side in row.sides
        ],
    }
