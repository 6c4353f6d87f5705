"""A match as one immutable value. The database is the truth; this is a copy of one version of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from games import elo
from games.bots.regulars import REGULARS
from games.engine.basra import Basra
from games.engine.daq_arba import DaqArba
from games.engine.game import Game, View
from games.engine.moves import Move
from games.engine.rules import Rules
from games.engine.shuffle import Shuffle
from games.models import LeftWhy, Pool, RatingChange, Status

from .scores import Scores

STAND_IN_LEVEL = "medium"


@dataclass(frozen=True, slots=True)
class Sitter:
    index: int
    user_id: int | None
    # Empty for a bot, a guest and a deleted account.
    username: str
    bot: str
    rating: int | None
    provisional: bool
    has_seed: bool
    invited: bool
    series_wins: int
    away_since: datetime | None
    timeouts_in_a_row: int
    left_why: str
    result: str
    place: int | None
    change: RatingChange | None
    # An id from accounts.avatars, or empty for the name's initial.
    avatar: str = ""
    guest_name: str = ""
    # They have another match to finish before this one's clock can start.
    busy: bool = False
    # Before the deal: they have yet to agree to its new terms.
    must_agree: bool = False
    # A bot plays for them until they are back. They have not left.
    stand_in: bool = False
    # Their account has been deleted or closed.
    is_gone: bool = False
    # As in `Seat`.
    timeouts_in_round: int = 0
    timeout_round: int = 0
    left_ply: int | None = None
    # The unrounded rating, and the rated matches behind it.
    standing: elo.Standing = elo.UNRATED
    may_be_rated: bool = False
    brisk: bool = False
    # As in `Seat`.
    scores_read: int = 0

    @property
    def played_by(self) -> str:
        """The level of the bot that plays this seat, or nothing while a person does."""
        return self.bot or (STAND_IN_LEVEL if self.left_why or self.stand_in else "")

    @property
    def is_awaited(self) -> bool:
        """Whether a family's table would wait for them."""
        return bool(self.away_since or self.busy) and not self.played_by

    @property
    def may_return(self) -> bool:
        return self.left_why == LeftWhy.TIMEOUT


class Absentee(NamedTuple):
    """Someone who was invited, and declined or let it lapse."""

    why: str
    username: str
    guest_name: str


class Pause(NamedTuple):
    seat: int
    since: datetime


@dataclass(frozen=True, slots=True, eq=False, weakref_slot=True)
class TableInfo:
    """The public facts of a table, without its cards. An ordinary move does not change them."""

    id: int
    code: str
    rules: Rules
    pace: int
    listed: bool
    rated: bool
    unrated_because: str
    host_id: int | None
    commitment: str
    status: str
    end_reason: str
    seats: tuple[Sitter | None, ...]
    is_rematch: bool
    # Who has offered a rematch that is still on, once this match has ended.
    rematch_host_id: int | None
    origin: str = "table"
    # A `Vacated` for each person who lost their seat before the deal.
    vacated: Mapping[int, str] = field(default_factory=dict)
    # Only until the deal. They are named to the host, and to nobody else.
    absentees: tuple[Absentee, ...] = ()
    # How often its terms changed before the deal.
    revision: int = 0
    public_if_rated: bool = True
    voided: bool = False
    # Days per turn at a slow table, whose `pace` is 0.
    days: int = 0
    ended_at: datetime | None = None
    # Those who are not shown the rematch on offer: it has no seat for them, or a block parts them from its host.
    rematch_without: frozenset[int] = frozenset()
    # Where a regular sits: each person's scores against all the regulars.
    scores: Mapping[int, Scores] = field(default_factory=dict)
    # Once one person's match with the regulars has ended: a newcomer's, which picks the next to beat. Never show it.
    own_strength: float | None = None
    # In a house match whose player has long been away: when that ends it.
    lost_at: datetime | None = None
    # Whether it is a family's table; and while that waits, when it is called off.
    may_wait: bool = False
    waits_until: datetime | None = None
    pause: Pause | None = None

    @property
    def is_house(self) -> bool:
        return self.pool == Pool.HOUSE

    @property
    def is_with_regulars(self) -> bool:
        """Whether one person sits with regulars alone, rated or not."""
        return len(self.user_ids) == 1 and all(one and (one.user_id or one.bot in REGULARS) for one in self.seats)

    @property
    def sitters(self) -> list[Sitter]:
        return [sitter for sitter in self.seats if sitter]

    @property
    def user_ids(self) -> tuple[int, ...]:
        return tuple(sitter.user_id for sitter in self.sitters if sitter.user_id)

    @property
    def pool(self) -> Pool:
        return Pool.of(self.rules, self.rated and any(sitter.bot for sitter in self.sitters))

    @property
    def has_ended(self) -> bool:
        return self.status in (Status.FINISHED, Status.ABORTED)

    @property
    def someone_may_be_away(self) -> bool:
        """At a slow table, that is so even with every page open."""
        return bool(self.days) or any(sitter and sitter.away_since for sitter in self.seats)

    def sitter_for(self, user_id: int | None) -> Sitter | None:
        if user_id is not None:
            for sitter in self.seats:
                if sitter and sitter.user_id == user_id:
                    return sitter
        return None

    def others_are_gone(self, user_id: int | None) -> bool:
        """Whether this player had other people at the table, none of whom still has an account."""
        others = [sitter for sitter in self.sitters if not sitter.bot and sitter.user_id != user_id]
        return bool(others) and all(sitter.is_gone for sitter in others)

    def sitter_at(self, index: int) -> Sitter:
        sitter = self.seats[index]
        assert sitter is not None
        return sitter


@dataclass(frozen=True, slots=True)
class Table:
    info: TableInfo
    version: int
    due_at: datetime | None
    on_clock: bool
    last_author: str
    # These two hold every unseen card. They stay out of logs, templates and messages; use `observe`.
    game: Game | None = field(repr=False)
    shuffle: Shuffle = field(repr=False)

    @property
    def id(self) -> int:
        return self.info.id

    @property
    def ply(self) -> int:
        return self.game.ply if self.game else 0

    @property
    def on_turn(self) -> Sitter | None:
        if self.info.status != Status.PLAYING or self.game is None or self.game.turn is None:
            return None
        return self.info.seats[self.game.turn]

    @property
    def has_one_card_left(self) -> bool:
        """Whether the next move ends a round of Basra."""
        game = self.game
        return isinstance(game, Basra) and not game.round.stock and sum(map(len, game.round.hands)) == 1

    @property
    def awaited(self) -> list[Sitter]:
        return [one for one in self.info.sitters if one.is_awaited and not self.is_out(one)]

    def is_out(self, sitter: Sitter) -> bool:
        """Whether the seat has dropped out of Daq Arba', which fixes its place."""
        return isinstance(self.game, DaqArba) and sitter.index in self.game.out

    def observe(self, seat: int | None) -> View | None:
        return self.game.observe(seat) if self.game else None

    def after(self, move: Move, author: str) -> "Table":
        """The table one move on, with the next round dealt if this move ended one."""
        assert self.game is not None
        game = self.game.play(move)
        if game.awaits_deal:
            game = game.deal(self.shuffle.deck(game.rules, game.rounds_dealt))
        return Table(self.info, self.version, self.due_at, self.on_clock, author, game, self.shuffle)

    def at(self, version: int, due_at: datetime | None, on_clock: bool) -> "Table":
        return Table(self.info, version, due_at, on_clock, self.last_author, self.game, self.shuffle)
