"""Decides who may see a match's cards. Every page, socket and download that shows cards asks here."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from games.engine.errors import N_
from games.models import EndReason, Match, Status
from games.services.refusals import NotAllowedError

from .admission import CLOSED, block_at
from .blocks import blocks_among
from .origins import AnyMatch, all_origins, origin_of
from .table import Table, TableInfo

NOT_OPEN = N_("this match is not open to you")
# All that a table keeps when it is shown as closed. Anything about its play would show that it is not.
_TERMS = (
    *("id", "code", "commitment", "origin", "host_id", "is_rematch", "revision"),
    *("rules", "pace", "days", "listed", "public_if_rated", "unrated_because"),
)


class Sight(NamedTuple):
    """How a table appears to one viewer."""

    may_watch: bool = True
    # The refusal that they would get if they tried to sit.
    why_no_seat: str = ""

    @property
    def looks_closed(self) -> bool:
        return self.why_no_seat == CLOSED

    def check(self) -> None:
        if not self.may_watch:
            raise NotAllowedError(NOT_OPEN)

    def of(self, table: Table) -> Table:
        """Whoever would be told that the table has closed sees just what a closed one shows."""
        if not self.looks_closed:
            return table
        info = TableInfo(
            **{name: getattr(table.info, name) for name in _TERMS},
            status=Status.ABORTED,
            end_reason=EndReason.CANCELLED,
            seats=(None,) * table.info.rules.players,
            rated=False,
            rematch_host_id=None,
        )
        return replace(table, info=info, due_at=None, on_clock=False, last_author="", game=None)


def may_watch(match: AnyMatch, user_id: int | None) -> bool:
    """Whether this viewer may see the cards that are face up, and the moves."""
    return origin_of(match).may_watch(match, user_id)


def may_reveal(match: AnyMatch, user_id: int | None) -> bool:
    """Whether this viewer may also see every hand, the decks and the secret."""
    return may_watch(match, user_id) and origin_of(match).may_reveal(match, user_id)


def revealed_among(ended: Sequence[Match], user_id: int | None) -> list[Match]:
    """Those that `may_reveal` allows. A match of a feature that has been removed is not among them."""
    known, open_ids = set(), set[int]()
    for origin in all_origins():
        if ids := [match.pk for match in ended if match.origin == origin.name]:
            known.add(origin.name)
            open_ids.update(origin.open_to_everyone(ids))
    return [match for match in ended if match.pk in open_ids or (match.origin in known and may_reveal(match, user_id))]


def check_may_watch(match: AnyMatch, user_id: int | None) -> None:
    Sight(may_watch(match, user_id)).check()


def sight_of(info: TableInfo, user_id: int | None) -> Sight:
    return sights_of([(info, user_id)])[0]


def sights_of(viewers: Sequence[tuple[TableInfo, int | None]]) -> list[Sight]:
    outside = [(info, pk) for info, pk in viewers if pk and not info.has_ended and pk not in info.user_ids]
    blocks = blocks_among({one for info, pk in outside for one in (pk, *info.user_ids)})
    return [_sight(info, user_id, blocks) for info, user_id in viewers]


def _sight(info: TableInfo, user_id: int | None, blocks: list[tuple[int, int]]) -> Sight:
    if not may_watch(info, user_id):
        return Sight(may_watch=False)
    if user_id is None or user_id in info.user_ids or info.has_ended:
        return Sight()
    why = origin_of(info).why_no_seat(info, user_id) if info.status == Status.WAITING else ""
    return Sight(why_no_seat=block_at(info, user_id, info.user_ids, blocks) or why)
