"""The front page's lists of tables, which the lobby's socket keeps up to date."""

from django.utils import timezone, translation
from django.utils.safestring import SafeString

from games.models import LeftWhy, Match, Seat, Status
from games.services.lobby.seekers import waiting_seekers
from games.services.matches.blocks import hidden_by_viewer
from games.services.matches.loading import read_rows, table_from
from games.services.matches.origins import offer_origins
from games.services.matches.table import Table
from games.views.common import rendering

from .listings import Listing, draw_listings, listings_without, newest_listings, own_listings

OPEN_SHOWN, LIVE_SHOWN, OWN_SHOWN = 40, 8, 60


def _public_listings() -> dict[str, list[Listing]]:
    listed = Match.objects.filter(listed=True)
    # A rematch's free seat is for the people whom its players know.
    waiting = newest_listings(listed.filter(status=Status.WAITING).exclude(origin__in=offer_origins()), 2 * OPEN_SHOWN)
    return {
        "open": [listing for listing in waiting if len(listing.sitters) < listing.rules.players][:OPEN_SHOWN],
        # A slow match, or one with no clock, may lie untouched for days, which is nothing to watch.
        "live": newest_listings(listed.filter(status=Status.PLAYING, due_at__isnull=False, days=0), LIVE_SHOWN),
    }


class PublicLists:
    """The shared lists as they are now. Viewers of one language share a drawing, unless a row is left out for them:
    across a block, or their own match or seek."""

    def __init__(self) -> None:
        self._lists, self._seekers = _public_listings(), waiting_seekers(timezone.now())
        listed = {user_id for listings in self._lists.values() for one in listings for user_id in one.user_ids}
        self._hidden = hidden_by_viewer(listed | {seeker.user_id for seeker in self._seekers})
        self._players = {user_id for one in self._lists["live"] for user_id in one.user_ids}
        self._players |= {seeker.user_id for seeker in self._seekers}
        self._frames: dict[tuple[frozenset[int], int | None, str], SafeString] = {}

    def frame_for(self, viewer_id: int | None, language: str) -> SafeString:
        key = (*self._left_out(viewer_id), language)
        if key not in self._frames:
            with translation.override(language):
                open_tables, live_tables = self.lists_for(viewer_id)
            self._frames[key] = open_tables + live_tables
        return self._frames[key]

    def _left_out(self, viewer_id: int | None) -> tuple[frozenset[int], int | None]:
        return self._hidden.get(viewer_id or 0, frozenset()), viewer_id if viewer_id in self._players else None

    def lists_for(self, viewer_id: int | None) -> tuple[SafeString, SafeString]:
        """Those who wait and those who play, which stand apart on the page."""
        hidden, player_id = self._left_out(viewer_id)
        lists = self._lists | {"live": [one for one in self._lists["live"] if player_id not in one.user_ids]}
        rows = {name: draw_listings(listings_without(hidden, listings), name) for name, listings in lists.items()}
        seekers = [seeker for seeker in self._seekers if seeker.user_id not in {*hidden, player_id}]
        return (
            rendering.render_frame("lobby/public_tables", seekers=seekers, open_tables=rows["open"]),
            rendering.render_frame("lobby/live_tables", live_tables=rows["live"]),
        )


def own_tables_frames(readers: list[tuple[int, str]]) -> list[str]:
    """For each player and language, the list of that player's matches."""
    seats = Seat.objects.filter(user__in=[user_id for user_id, _ in readers], ended_at=None)
    ids = dict(seats.values_list("match__code", "match"))
    listings = newest_listings(Match.objects.filter(pk__in=seats.values("match")), len(ids)) if ids else []
    hidden = hidden_by_viewer({user_id for one in listings for user_id in one.invited_ids})
    frames: list[str] = []
    for user_id, language in readers:
        theirs = own_listings(user_id, hidden.get(user_id, frozenset()), listings)[:OWN_SHOWN]
        tables = _tables([ids[one.code] for one in theirs if not one.waiting and one.code in ids])
        with_turns = [_with_turn(one, tables.get(one.code), user_id) for one in theirs]
        with translation.override(language):
            rows = draw_listings(sorted(with_turns, key=lambda one: one.turn not in ("own", "invited")), "own")
            frames.append(rendering.render_frame("lobby/own_tables", own_tables=rows))
    return frames


def _tables(match_ids: list[int]) -> dict[str, Table]:
    return {rows.match.code: table_from(rows) for rows in read_rows(match_ids)} if match_ids else {}


def _with_turn(listing: Listing, table: Table | None, user_id: int) -> Listing:
    own = table.info.sitter_for(user_id) if table else None
    # Nothing is asked of someone who has resigned.
    if not (table and table.on_turn and own) or own.left_why == LeftWhy.RESIGNED:
        return listing
    if table.info.pause:
        return listing._replace(turn="paused")
    if table.info.waits_until:
        listing = listing._replace(awaited=tuple(one.index for one in table.awaited if one.user_id != user_id))
    return listing._replace(turn="own" if table.on_turn.user_id == user_id else table.on_turn.index)


def own_tables_frame(user_id: int, language: str) -> str:
    return own_tables_frames([(user_id, language)])[0]
