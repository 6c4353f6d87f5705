"""Where a match came from, which decides who may sit, what a no-show costs, when it deals and who may see it.

A feature that opens matches subclasses `Origin`, overrides what differs from an ordinary table, and declares it.
"""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, NamedTuple, Protocol

from django.db.models import Exists, OuterRef

from accounts.models import User
from games.bots.regulars import REGULARS
from games.engine.errors import N_, UnknownRulesError
from games.engine.game import View
from games.engine.moves import Move
from games.models import Match, Seat, Unrated
from games.services.refusals import RefusedError

from .table import Table, TableInfo

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# A table closes this long after anyone last sat down. A link may wait in a chat for hours.
LISTED_LIFE = timedelta(minutes=30)
LINK_ONLY_LIFE = timedelta(hours=6)
SLOW_LIFE = timedelta(days=7)
SEED_WAIT = timedelta(seconds=5)
# At a slow table, for the page of someone who has just sat down to load and send its seed.
PAGE_WAIT = timedelta(seconds=30)


class AnyMatch(Protocol):
    """A `Match`, or a table's `TableInfo`."""

    @property
    def id(self) -> int: ...

    @property
    def origin(self) -> str: ...

    @property
    def has_ended(self) -> bool: ...


class Place(NamedTuple):
    seat: int
    series_wins: int = 0


class Wording(NamedTuple):
    """What a table says. Where one of these is empty, it says what an ordinary table does."""

    # Before the deal.
    while_someone_is_away: str = ""
    while_someone_is_busy: str = ""
    leave_button: str = ""
    # Afterwards.
    outcome: str = ""
    why_it_ended: str = ""
    event_button: str = ""


class Origin:
    """An ordinary table, which a host made."""

    name = "table"
    # An offer is for playing right now. A player loses their seat at it once they are dealt into another match.
    is_offer = False
    # While such a table waits, its players are dealt into no other match with a clock.
    comes_first = False
    # False if it deals to bots alone. Any other table closes once no person is left at it.
    needs_people = True
    # False if two players are seated together even when one has blocked the other.
    keeps_blocked_apart = True
    # True if someone who has blocked the host is invited like the rest. They are never shown it, so it lapses.
    invites_blockers = False
    # For a match that is part of something larger, the name of a route that leads from its code to that thing's page.
    # Such a match has no rematch.
    event_route = ""
    # Whether the deal waits for the players' pages and seeds. If not, these say why, at the table and in the review.
    takes_seeds = True
    shuffle_at_table: "StrOrPromise" = ""
    shuffle_in_review: "StrOrPromise" = ""
    # False where the result is not a win or a loss.
    has_winner = True
    # The refusal, if it gives no hints.
    why_no_hints = ""
    # What a history calls its matches.
    label: "StrOrPromise" = ""
    # False to leave its matches out of every career figure and every record against an opponent.
    counts_in_careers = True
    # With `shows_rated`: what a waiting rated table says of who will see the match.
    who_sees_rated: "StrOrPromise" = ""
    # In seconds. The page finishes its animations in any case.
    longest_bot_pause = float("inf")
    # False if a bot that cannot search must wait, however long. Otherwise `medium` or a greedy move stands in for it.
    takes_weaker_bots = True
    # False if a table at which one person sits with regulars is never rated.
    rates_regulars = True
    may_resign = True
    # False if its unrated, unlisted tables still never pause, or wait for a dropped line.
    may_wait = True
    # The name of its rematch's origin.
    rematch_origin = "rematch"

    @property
    def host_sets_terms(self) -> bool:
        """Whether the host may change the rules, seating and clock until the deal. Any other origin fixes them."""
        return self.name == Origin.name

    def may_weaken(self, bot: str) -> bool:
        """A regular always plays at full strength."""
        return self.takes_weaker_bots and bot not in REGULARS

    def title(self, match: AnyMatch) -> str:
        """What heads the table, if not the name of its rules."""
        return ""

    def finish_by(self, match: AnyMatch) -> datetime | None:
        """When it must be finished in order to count, within a day. The table shows the hour."""
        return None

    def wording(self, info: TableInfo) -> Wording:
        return Wording()

    async def bot_move(self, level: str, view: View) -> Move | None:
        """The move of a bot that searches, or None for the usual one. If it raises, it is asked again."""
        return None

    def settle_bot_move(self, table: Table, chosen: Move) -> Move:
        """Under the match's lock: the move to play, now that a bot has chosen this one."""
        return chosen

    def rematched(self, previous_id: int, match_id: int) -> None:
        """Called when a rematch of one of its matches is opened."""

    def time_to_gather(self, listed: bool) -> timedelta:
        """How long a new table waits for its players."""
        return table_life(listed)

    def why_no_seat(self, match: AnyMatch, user_id: int) -> str:
        """The refusal, if this player may not sit here today. It is asked until the deal, and again for a rematch."""
        return ""

    def inviting(self, match: AnyMatch, host_id: int, user_id: int) -> None:
        """Called before `why_no_seat` is asked about someone whom the host invites."""

    def turned_someone_away(self, match: Match) -> None:
        """Called when a player has lost their seat because they may no longer sit here."""

    def place_for(self, table: Table, user: User, wanted: int | None) -> Place:
        """Where this player may sit, or a RefusedError. Here anyone may take a free seat."""
        return Place(vacant_seat(table, wanted))

    def is_called_off(self, match: Match, seats: Sequence[Seat]) -> bool:
        """Whether to close the table now that only these seats are taken."""
        return False

    def no_show_deadline(self, match: Match, seats: Sequence[Seat]) -> datetime:
        """When to stop waiting for the players who are missing."""
        assert match.expires_at is not None
        return match.expires_at

    def busy_deadline(self, match: Match, seats: Sequence[Seat]) -> datetime:
        """In place of `no_show_deadline`, while everyone has sat down and someone has another match to finish."""
        assert match.expires_at is not None
        return match.expires_at + LINK_ONLY_LIFE

    def time_to_come_when_free(self, match: Match) -> timedelta:
        """How long the table then waits, from the end of that other match."""
        return table_life(match.listed)

    def without_no_shows(self, match: Match, seats: list[Seat], now: datetime) -> list[Seat] | None:
        """After the deadline: the seats that go on waiting, or None to close the table. It costs nobody anything."""
        return None

    def deal_time(self, match: Match, seats: Sequence[Seat]) -> datetime:
        """When to deal a table that has been full and connected since `match.ready_at`."""
        assert match.ready_at is not None
        # Players learn of these reasons only by sitting down, so they get a few seconds to read and stand up.
        unexpected = match.unrated_because in (Unrated.PAIR_LIMIT, Unrated.BARRED, Unrated.UNFINISHED)
        unseeded = [seat for seat in seats if seat.user_id and not seat.seed]
        if any(seat.away_since for seat in unseeded):
            return match.ready_at + PAGE_WAIT
        return match.ready_at + SEED_WAIT if unseeded or unexpected else match.ready_at

    def stopped_waiting(self, match: Match) -> None:
        """Called when the table is dealt or closed."""

    def may_watch(self, match: AnyMatch, user_id: int | None) -> bool:
        """Anyone who has the address may. Say yes to whoever has a seat: their socket does not ask."""
        return True

    def may_reveal(self, match: AnyMatch, user_id: int | None) -> bool:
        return match.has_ended

    def open_to_everyone(self, match_ids: Sequence[int]) -> Collection[int]:
        """Ended matches that `may_reveal` would allow to anyone. It only spares a long download a query for each."""
        return ()

    def shows_rated(self, match_id: OuterRef) -> Exists | None:
        """For its rated matches that were opened without `public_if_rated`: whether profiles show one to all today."""
        return None


_origins: dict[str, Origin] = {}


def register(origin: Origin) -> None:
    _origins[origin.name] = origin


TABLE = Origin()


def all_origins() -> list[Origin]:
    return list(_origins.values())


def origins_outside_careers() -> list[str]:
    return [name for name, origin in _origins.items() if not origin.counts_in_careers]


def origins_without_winners() -> list[str]:
    return [name for name, origin in _origins.items() if not origin.has_winner]


def offer_origins() -> list[str]:
    return [name for name, origin in _origins.items() if origin.is_offer]


def origins_that_come_first() -> list[str]:
    return [name for name, origin in _origins.items() if origin.comes_first]


def known_origin(name: str) -> Origin:
    """For lists and sums, which go on when a match is from a feature that has been removed."""
    return _origins.get(name, TABLE)


def origin_of(match: AnyMatch) -> Origin:
    return origin_named(match.origin)


def origin_named(name: str) -> Origin:
    if name not in _origins:
        raise UnknownRulesError(N_("this kind of match belongs to a feature that this site does not have"))
    return _origins[name]


def table_life(listed: bool, days: int = 0) -> timedelta:
    return SLOW_LIFE if days else LISTED_LIFE if listed else LINK_ONLY_LIFE


def check_seat_exists(table: Table, seat: int) -> None:
    if not 0 <= seat < table.info.rules.players:
        raise RefusedError(N_("this table has no such seat"))


def vacant_seat(table: Table, wanted: int | None) -> int:
    """The wanted seat if it is free, or the first free one."""
    seats = table.info.seats
    if wanted is None:
        if None not in seats:
            raise RefusedError(N_("this table is full"))
        return seats.index(None)
    check_seat_exists(table, wanted)
    if seats[wanted]:
        raise RefusedError(N_("that seat is taken"))
    return wanted
