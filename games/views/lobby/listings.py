"""The rows of the lobby's lists.

The lists are read and drawn every second while moves wait. So a row is read as plain values, not as models, and is
drawn once for as long as it stays the same. Otherwise a home page with 40 tables costs a quarter more.
"""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from accounts.models import shown_name
from games import naming
from games.bots.regulars import REGULARS
from games.engine.errors import UnknownRulesError
from games.engine.presets import PRESETS_BY_VERSION
from games.engine.rules import Rules
from games.engine.stored_presets import stored_preset
from games.models import Match, Seat, Status
from games.services.matches.origins import known_origin
from games.views.common.rendering import render_frame

_RULES = ("rules_version", "preset", "preset_changes", "players", "teams", "jokers", "target")
_COLUMNS = ("id", "code", "status", "pace", "days", "rated", "listed", "origin", "created_at", *_RULES)


class Listing(NamedTuple):
    code: str
    waiting: bool
    pace: int
    days: int
    rated: bool
    listed: bool
    rules: Rules
    # A name, a guest's name or a bot's level for each taken seat. A deleted account has none.
    sitters: tuple[tuple[str, str, str], ...]
    user_ids: frozenset[int]
    # Those of them who have not accepted yet.
    invited_ids: frozenset[int]
    origin: str
    created_at: datetime
    # In a player's own list: its number, the oldest first, if they have several tables with the same players.
    number: int = 0
    # In a player's own list: "invited", "own", "paused", or the seat of whoever else is to play.
    turn: int | str | None = None
    # There too: the seats that a family's table waits for, or None while it does not wait.
    awaited: tuple[int, ...] | None = None


def newest_listings(matches: QuerySet[Match], most: int) -> list[Listing]:
    rows = list(matches.filter(rules_version__in=PRESETS_BY_VERSION).order_by("-id").values_list(*_COLUMNS)[:most])
    seats = Seat.objects.filter(match__in=[row[0] for row in rows]).order_by("index")
    sitters, user_ids, invited_ids = defaultdict(list), defaultdict(set), defaultdict(set)
    people = seats.values_list(
        "match", "user", "user__username", "user__guest_name", "user__deleted_at", "bot", "invited"
    )
    for match_id, user_id, name, guest_name, deleted_at, bot, is_invited in people:
        if user_id:
            user_ids[match_id].add(user_id)
        if is_invited:
            invited_ids[match_id].add(user_id)
        sitters[match_id].append(("" if deleted_at else name or "", guest_name or "", bot))
    listings = []
    for match_id, code, status, pace, days, rated, listed, origin, opened, version, preset, changes, *options in rows:
        with suppress(UnknownRulesError):
            rules, waiting = Rules(stored_preset(version, preset, changes), *options), status == Status.WAITING
            seated = tuple(sitters[match_id]), frozenset(user_ids[match_id]), frozenset(invited_ids[match_id])
            listings.append(Listing(code, waiting, pace, days, rated, listed, rules, *seated, origin, opened))
    return listings


def listings_without(hidden: frozenset[int], listings: Iterable[Listing]) -> list[Listing]:
    """`hidden` comes from `hidden_from`, or from `hidden_by_viewer` for a list that many share."""
    return [listing for listing in listings if hidden.isdisjoint(listing.user_ids)]


def own_listings(user_id: int, hidden: frozenset[int], listings: Iterable[Listing]) -> list[Listing]:
    """Every table at which this player has sat down, and their invitations but for those across a block."""
    own = [
        one._replace(turn="invited") if user_id in one.invited_ids else one
        for one in listings
        if user_id in one.user_ids and (user_id not in one.invited_ids or hidden.isdisjoint(one.user_ids))
    ]
    alike = defaultdict(list)
    for one in reversed(own):
        alike[frozenset(one.sitters)].append(one.code)
    numbers = {code: number for codes in alike.values() if len(codes) > 1 for number, code in enumerate(codes, 1)}
    return [one._replace(number=numbers.get(one.code, 0)) for one in own]


def draw_listings(listings: Iterable[Listing], list_name: str) -> list[SafeString]:
    language = get_language()
    return [_row(listing, list_name, language) for listing in listings]


@lru_cache(maxsize=256)
def _row(listing: Listing, list_name: str, language: str) -> SafeString:
    names = [naming.bot_name(bot) if bot else shown_name(name, guest) for name, guest, bot in listing.sitters]
    regulars = [bot for _, _, bot in listing.sitters if bot in REGULARS]
    # A match that was put aside sits above the Play button, so its row is kept short.
    is_brief = list_name == "own" and len(regulars) == listing.rules.players - 1 and not listing.waiting
    faces = regulars if is_brief else []
    shown = {"names": names, "faces": faces, "label": known_origin(listing.origin).label}
    awaited = [names[seat] for seat in listing.awaited or ()]
    return render_frame("lobby/table_row", **listing._asdict(), **shown, awaited_names=awaited, list=list_name)
