"""Reading a table from the database.

A table in memory is used while its version is current. Replaying the match would make a move cost 2.7 times as much.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from basra_site.web.rows import run, select
from games import elo
from games.bots.regulars import REGULARS
from games.engine.game import Game, start
from games.engine.moves import parse_move
from games.engine.shuffle import Shuffle, commitment_of
from games.models import Match, Pool, RatingChange, Seat, Vacated
from games.services.level.newcomers import strength_of

from . import house, sql
from .blocks import hidden_from
from .origins import known_origin
from .scores import scores_of
from .table import Absentee, Pause, Sitter, Table, TableInfo

_MOVES = "SELECT text, author FROM games_move WHERE match_id = %s AND ply >= %s AND ply < %s ORDER BY ply"


@contextmanager
def locked(match_id: int, known: Table | None = None) -> Iterator[Table]:
    """A transaction that holds the match's lock. `known` spares the read if it is still the current version."""
    with transaction.atomic():
        version = sql.lock_match(match_id)
        yield known if known and known.version == version else load(match_id, known)


def lock_all(matches: QuerySet[Match]) -> None:
    """In the order of their ids, so that two transactions queue instead of deadlocking."""
    list(matches.order_by("pk").select_for_update(no_key=True).values_list("pk"))


class Rows(NamedTuple):
    """What is stored of a match, but for its decks and moves."""

    match: Match
    # In order, each with its `user` loaded.
    seats: list[Seat]
    ratings: dict[tuple[int, str], elo.Standing]


def read_rows(match_ids: Collection[int]) -> list[Rows]:
    # The matches are read first. If one changes meanwhile, this copy has an old version and so is read again.
    matches = select(Match, "id IN (%s)", match_ids)
    if len(matches) < len(match_ids):
        raise Match.DoesNotExist
    seats = select(Seat, 'match_id IN (%s) ORDER BY "index"', match_ids)
    users = {user.pk: user for user in select(User, "id IN (%s)", {seat.user_id for seat in seats if seat.user_id})}
    ratings, seats_of = sql.ratings(users), defaultdict(list)
    for seat in seats:
        seat.user = users[seat.user_id] if seat.user_id else None
        seats_of[seat.match_id].append(seat)
    return [Rows(match, seats_of[match.id], ratings) for match in matches]


def load(match_id: int, known: Table | None = None) -> Table:
    """The table as it stands. Only the moves that `known` lacks are replayed."""
    return table_from(read_rows([match_id])[0], known)


def load_current(known: Mapping[int, Table | None]) -> dict[int, Table]:
    """Several tables, by id. A known one whose version is current is not read again."""
    versions = sql.versions(list(known))
    tables = {table.id: table for table in known.values() if table and table.version == versions.get(table.id)}
    for rows in read_rows(known.keys() - tables.keys()):
        tables[rows.match.id] = table_from(rows, known[rows.match.id])
    return tables


def table_from(rows: Rows, known: Table | None = None) -> Table:
    match, seeds = rows.match, {seat.index: seat.seed for seat in rows.seats}
    shuffle = Shuffle(bytes.fromhex(match.secret), tuple(seeds.get(index, "") for index in range(match.players)))
    game, last_author = _game(match, known)
    return Table(_info(rows), match.version, match.due_at, match.on_clock, last_author, game, shuffle)


def _game(match: Match, known: Table | None) -> tuple[Game | None, str]:
    if match.started_at is None:
        return None, ""
    game, author = (known.game, known.last_author) if known and known.ply <= match.ply else (None, "")
    if game and game.ply == match.ply:
        return game, author
    decks = [tuple(deck.split()) for deck in sql.decks(match.id)]
    game = game or start(match.rules, decks[0])
    for text, made_by in run(_MOVES, match.id, game.ply, match.ply):
        game, author = game.play(parse_move(text)), made_by
        if game.awaits_deal:
            game = game.deal(decks[game.rounds_dealt])
    return game, author


def _info(rows: Rows) -> TableInfo:
    match, rules = rows.match, rows.match.rules
    changes, offer = {}, None
    if match.has_ended:
        changes = {change.user_id: change for change in select(RatingChange, "match_id = %s", match.id)}
        offer = next(iter(select(Match, "rematch_of_id = %s AND status = 'waiting'", match.id)), None)
    sitters, pool = {}, Pool.of(rules, match.rated and any(seat.bot for seat in rows.seats))
    for seat in rows.seats:
        rating = rows.ratings.get((seat.user_id or 0, pool), elo.UNRATED)
        has_rating = bool(seat.user and rules.preset.is_basra and not seat.user.is_guest)
        if pool == Pool.HOUSE and seat.bot:
            has_rating, rating = True, (REGULARS[seat.bot].rating, elo.SETTLED_MATCHES)
        sitters[seat.index] = _sitter(seat, has_rating, rating, changes.get(seat.user_id or 0))
    people = [seat.user_id for seat in rows.seats if seat.user_id]
    return TableInfo(
        id=match.id,
        code=match.code,
        rules=rules,
        pace=match.pace,
        listed=match.listed,
        rated=match.rated,
        unrated_because=match.unrated_because,
        host_id=match.host_id,
        commitment=commitment_of(bytes.fromhex(match.secret)),
        status=match.status,
        end_reason=match.end_reason,
        seats=tuple(sitters.get(index) for index in range(rules.players)),
        is_rematch=match.rematch_of_id is not None,
        rematch_host_id=offer.host_id if offer else None,
        rematch_without=_not_offered(offer, rows.seats) if offer else frozenset(),
        origin=match.origin,
        vacated={int(user_id): why for user_id, why in match.vacated.items()},
        absentees=_absentees(match, people),
        revision=match.revision,
        public_if_rated=match.public_if_rated,
        voided=match.voided_at is not None,
        days=match.days,
        ended_at=match.ended_at,
        scores=scores_of(people) if any(seat.bot in REGULARS for seat in rows.seats) else {},
        own_strength=_own_strength(rows, people[0]) if match.has_ended and len(people) == 1 else None,
        lost_at=house.lost_at(match, rows.seats),
        may_wait=_may_wait(match, len(people)),
        waits_until=match.waits_until,
        pause=Pause(match.paused_by or 0, match.paused_at) if match.paused_at else None,
    )


def _absentees(match: Match, seated: list[int]) -> tuple[Absentee, ...]:
    gone = {int(pk): why for pk, why in match.vacated.items() if why in (Vacated.DECLINED, Vacated.LAPSED)}
    if match.started_at or not (user_ids := gone.keys() - set(seated)):
        return ()
    users = select(User, "id IN (%s) ORDER BY id", user_ids)
    return tuple(Absentee(gone[user.pk], user.username if user.has_profile else "", user.guest_name) for user in users)


def _may_wait(match: Match, people: int) -> bool:
    if match.rated or match.listed or match.days or not known_origin(match.origin).may_wait:
        return False
    # One person with no clock keeps nobody waiting.
    return bool(match.pace) or people > 1


def _own_strength(rows: Rows, user_id: int) -> float | None:
    if not any(seat.bot in REGULARS for seat in rows.seats):
        return None
    return strength_of(user_id, rows.ratings.get((user_id, Pool.HOUSE), elo.UNRATED))


def _not_offered(offer: Match, seats: list[Seat]) -> frozenset[int]:
    gone = {int(pk) for pk, why in offer.vacated.items() if why != Vacated.LAPSED}
    apart = hidden_from(offer.host_id) & {seat.user_id for seat in seats}
    return frozenset(gone | apart)


def _sitter(seat: Seat, has_rating: bool, rating: elo.Standing, change: RatingChange | None) -> Sitter:
    value, matches = rating
    if change:
        value, matches = change.after, change.counted_before + 1
    return Sitter(
        index=seat.index,
        user_id=seat.user_id,
        username=seat.user.username if seat.user and seat.user.has_profile else "",
        bot=seat.bot,
        rating=round(value) if has_rating else None,
        standing=(value, matches),
        provisional=matches < elo.PROVISIONAL_MATCHES,
        has_seed=bool(seat.seed),
        invited=seat.invited,
        busy=seat.busy,
        must_agree=seat.must_agree,
        stand_in=seat.stand_in,
        is_gone=bool(seat.user and not seat.user.is_active),
        may_be_rated=bool(seat.user and seat.user.may_be_rated),
        brisk=bool(seat.user and seat.user.brisk),
        scores_read=seat.scores_read,
        series_wins=seat.series_wins,
        away_since=seat.away_since,
        timeouts_in_a_row=seat.timeouts_in_a_row,
        timeouts_in_round=seat.timeouts_in_round,
        timeout_round=seat.timeout_round,
        left_why=seat.left_why,
        left_ply=seat.left_ply,
        result=seat.result,
        place=seat.place,
        change=change,
        avatar=seat.user.avatar if seat.user else "",
        guest_name=seat.user.guest_name if seat.user else "",
    )
