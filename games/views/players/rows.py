"""The rows of a history, in one query however many they are."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, Subquery

from accounts.models import User
from games import naming
from games.engine.errors import UnknownRulesError
from games.models import Career, Match, RatingChange, Result, Rivalry, Seat, Star
from games.services.matches.counting import is_in_career
from games.services.matches.highlights import comeback_of
from games.services.matches.origins import Origin, known_origin

from .people import Name

_SHOWN = (
    *("match_id", "index", "bot", "points", "place", "left_why"),
    *("user__username", "user__guest_name", "user__deleted_at", "user__avatar"),
)


class Side(NamedTuple):
    # Each with whether they left.
    names: list[tuple[Name, bool]]
    points: int | None
    place: int | None
    is_own: bool


class Row(NamedTuple):
    seat: Seat
    # The player's own first, then the others by place.
    sides: list[Side]
    change: int | None
    # Empty if this version of the site does not know the match's rules.
    labels: list[str]
    # The opponents whom the player had not beaten before.
    first_wins: list[Name]
    # None unless the viewer is the player.
    star: Star | None

    @property
    def origin(self) -> Origin:
        return known_origin(self.seat.match.origin)

    @property
    def result(self) -> str:
        """A match that counts for nothing, or that nobody wins, has no win, draw or loss."""
        if self.seat.match.voided_at:
            return "void"
        return self.seat.result if self.origin.has_winner or self.seat.result == Result.ABORTED else "finished"

    @property
    def comeback(self) -> int:
        return comeback_of(self.seat)


def latest_rows(player: User, most: int) -> list[Row]:
    """For the player's own eyes."""
    ended = Seat.objects.filter(user=player, ended_at__isnull=False).select_related("match")
    return rows_of(player, list(ended.order_by("-ended_at", "-match_id")[:most]), player.pk)


def rows_of(player: User, own_seats: Sequence[Seat], viewer_id: int | None) -> list[Row]:
    """`own_seats` are the player's, each with its match loaded."""
    is_own = viewer_id == player.pk
    change = RatingChange.objects.filter(match=OuterRef("match"), user=OuterRef("user"))
    facts = {name: Subquery(change.values(name)) for name in ("before", "after")} | _first_wins(player, is_own)
    if is_own:
        star = Star.objects.filter(match=OuterRef("match"), user=player)
        facts |= {name: Subquery(star.values(name)) for name in ("starred", "note")}
    tables: dict[int, list[Any]] = defaultdict(list)
    seats = Seat.objects.filter(match__in=[own.match_id for own in own_seats]).select_related("user").only(*_SHOWN)
    for seat in seats.annotate(**facts):
        tables[seat.match_id].append(seat)
    return [_row(own, tables[own.match_id], is_own and player.has_profile) for own in own_seats]


def _first_wins(player: User, is_own: bool) -> dict[str, Subquery]:
    """When the player first beat a seat's person or bot, by the record that this viewer sees."""
    records = Rivalry.objects.filter(user=player, public__in=[not is_own])
    if not is_own:
        # The public record lacks private matches, in which the viewer may see an earlier win.
        records = records.exclude(Exists(Career.objects.filter(user=player, withheld__gt=0)))
    rivals = {"person": Q(opponent=OuterRef("user"), bot=""), "bot": Q(opponent=None, bot=OuterRef("bot"))}
    return {f"beat_{kind}_at": Subquery(records.filter(who).values("first_won_at")) for kind, who in rivals.items()}


def _row(own: Seat, table: list[Any], has_star: bool) -> Row:
    mine = next(seat for seat in table if seat.index == own.index)
    beaten = [seat for seat in table if own.ended_at in (seat.beat_person_at, seat.beat_bot_at)]
    # A deleted account is nobody in particular, and several bots of one level are one opponent.
    named = [seat for seat in beaten if not (seat.user and seat.user.deleted_at)]
    first_wins = {(seat.user_id, seat.bot): Name.of(seat.user, seat.bot) for seat in named}
    return Row(
        own,
        _sides(own, table),
        None if mine.before is None else round(mine.after) - round(mine.before),
        _labels(own.match),
        list(first_wins.values()) if is_in_career(own, own.match) else [],
        Star(match=own.match, starred=bool(mine.starred), note=mine.note or "") if has_star else None,
    )


def _labels(match: Match) -> list[str]:
    try:
        return naming.rules_labels(match.rules)
    except UnknownRulesError:
        return []


def _side_of(seat: Seat, match: Match) -> int:
    return seat.index % 2 if match.teams else seat.index


def _sides(own: Seat, table: list[Seat]) -> list[Side]:
    by_side: dict[int, list[Seat]] = defaultdict(list)
    for seat in sorted(table, key=lambda seat: (seat.index != own.index, seat.place or 0, seat.index)):
        by_side[_side_of(seat, own.match)].append(seat)
    return [
        Side(
            [(Name.of(seat.user, seat.bot), bool(seat.left_why)) for seat in seats],
            seats[0].points,
            seats[0].place,
            is_own=side == _side_of(own, own.match),
        )
        for side, seats in by_side.items()
    ]
