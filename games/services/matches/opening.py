"""Opening a match. Every way of getting one goes through `open_match`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from basra_site.web import limits
from games.engine.errors import N_
from games.engine.presets import RULES_VERSION
from games.engine.rules import Rules
from games.models import Match, Seat, Status
from games.services.refusals import TooManyError, check_rate

from . import house
from .bot_levels import check_may_seat
from .loading import read_rows
from .origins import SLOW_LIFE, TABLE, Origin
from .table import Table
from .waiting import advance_rows

USUAL_PACE = 30


@dataclass(frozen=True, slots=True)
class Options:
    rules: Rules
    pace: int = USUAL_PACE
    rated: bool = False
    listed: bool = True
    # Days per turn make a slow table, which has no `pace`.
    days: int = 0

    @property
    def columns(self) -> dict[str, object]:
        """As a `Match` stores them."""
        rules = self.rules
        return {
            "rules_version": RULES_VERSION,
            "preset": rules.preset.name,
            "preset_changes": rules.preset.changes,
            "players": rules.players,
            "teams": rules.teams,
            "jokers": rules.jokers,
            "target": rules.target,
            "pace": 0 if self.days else self.pace,
            "days": self.days,
            "listed": self.listed,
            "wants_rated": self.rated,
        }


@transaction.atomic(savepoint=False)
def open_match(origin: Origin, options: Options, seats: Sequence[Seat], now: datetime, **columns: object) -> Table:
    """Open a waiting table with these unsaved seats. Each person is away until their page connects."""
    for seat in seats:
        check_may_seat(seat.bot)
    if player := _house_player(origin, options, seats):
        house.check_none_unfinished(player)
        options = replace(options, pace=0)
    life = SLOW_LIFE if options.days else origin.time_to_gather(options.listed)
    columns.setdefault("expires_at", now + life)
    match = Match.objects.create(origin=origin.name, created_at=now, **options.columns, **columns)
    for seat in seats:
        seat.match, seat.away_since = match, now if seat.user_id else None
    Seat.objects.bulk_create(seats)
    return advance_rows(read_rows([match.id])[0], now)


def _house_player(origin: Origin, options: Options, seats: Sequence[Seat]) -> int | None:
    """The person's id, if this table asks to be a house match."""
    if options.rated and not options.days and origin.rates_regulars and house.suits(options.rules):
        return house.lone_player(options.rules.players, seats)
    return None


def check_guest_has_room(guest: User) -> None:
    if limits.reached(Seat.objects.filter(user=guest, ended_at=None).count(), limits.TABLES_OF_A_GUEST):
        raise TooManyError(
            N_("a guest may sit at %(most)s tables at once; finish or leave one, or sign up"),
            most=limits.TABLES_OF_A_GUEST,
        )


def check_may_open(user: User) -> None:
    if user.is_guest:
        check_guest_has_room(user)
    waiting = Seat.objects.filter(user=user, ended_at=None, match__status=Status.WAITING, match__host=user)
    if limits.reached(waiting.count(), limits.OPEN_TABLES):
        raise TooManyError(
            N_("you have %(most)s tables waiting already; leave one of them first"), most=limits.OPEN_TABLES
        )
    check_rate(limits.NEW_TABLES, user.pk, N_("you have made many tables just now"))


@transaction.atomic
def make_table(host: User, options: Options, bots: str | Sequence[str] = "") -> Table:
    """A new table with its host in the first seat. `bots` has one for each other seat, or one for them all."""
    check_may_open(host)
    each = [bots] * (options.rules.players - 1) if isinstance(bots, str) else bots
    others = [Seat(index=index, bot=bot) for index, bot in enumerate(each, 1) if bot]
    return open_match(TABLE, options, [Seat(index=0, user=host), *others], timezone.now(), host=host)
