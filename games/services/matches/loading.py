"""Reading a table from the database."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from games import elo
from games.engine.game import Game, start
from games.engine.moves import parse_move
from games.engine.shuffle import Shuffle, commitment_of
from games.models import Match, Rating, RatingChange, Seat, Status

from . import sql
from .table import Sitter, Table, TableInfo


@contextmanager
def locked(match_id: int, known: Table | None = None) -> Iterator[Table]:
    """A transaction that holds the match's lock. `known` spares the read if it is still the current version."""
    with transaction.atomic():
        version = sql.lock_match(match_id)
        yield known if known and known.version == version else load(match_id, known)


def load(match_id: int, known: Table | None = None) -> Table:
    """The table as it stands. Only the moves that `known` lacks are replayed."""
    # The match is read first. If it changes meanwhile, this copy has an old version and so is read again.
    match = Match.objects.get(pk=match_id)
    seats = list(match.seats.select_related("user"))
    seeds = {seat.index: seat.seed for seat in seats}
    shuffle = Shuffle(bytes.fromhex(match.secret), tuple(seeds.get(index, "") for index in range(match.players)))
    game, last_author = _game(match, known)
    return Table(_info(match, seats), match.version, match.due_at, match.on_clock, last_author, game, shuffle)


def _game(match: Match, known: Table | None) -> tuple[Game | None, str]:
    if match.started_at is None:
        return None, ""
    game, author = (known.game, known.last_author) if known and known.ply <= match.ply else (None, "")
    if game and game.ply == match.ply:
        return game, author
    decks = [tuple(deck.split()) for deck in match.rounds.order_by("number").values_list("deck", flat=True)]
    game = game or start(match.rules, decks[0])
    moves = match.moves.filter(ply__gte=game.ply, ply__lt=match.ply).order_by("ply")
    for text, made_by in moves.values_list("text", "author"):
        game, author = game.play(parse_move(text)), made_by
        if game.awaits_deal:
            game = game.deal(decks[game.rounds_dealt])
    return game, author


def _info(match: Match, seats: list[Seat]) -> TableInfo:
    rules = match.rules
    people = [seat.user_id for seat in seats if seat.user_id]
    ratings = {rating.user_id: rating for rating in Rating.objects.filter(user__in=people, pool=match.pool)}
    changes, rematch_host_id = {}, None
    if match.has_ended:
        changes = {change.user_id: change for change in match.rating_changes.all()}
        offers = Match.objects.filter(rematch_of=match, status=Status.WAITING)
        rematch_host_id = offers.values_list("host", flat=True).first()
    sitters = {
        seat.index: _sitter(seat, rules.preset.is_basra, ratings.get(seat.user_id or 0), changes.get(seat.user_id or 0))
        for seat in seats
    }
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
        rematch_host_id=rematch_host_id,
        origin=match.origin,
    )


def _sitter(seat: Seat, has_ratings: bool, rating: Rating | None, change: RatingChange | None) -> Sitter:
    value, matches = (rating.value, rating.matches) if rating else (elo.START, 0)
    if change:
        value, matches = change.after, change.matches_before + 1
    return Sitter(
        index=seat.index,
        user_id=seat.user_id,
        username=seat.user.username if seat.user and not seat.user.deleted_at else "",
        bot=seat.bot,
        rating=round(value) if seat.user and has_ratings else None,
        provisional=matches < elo.PROVISIONAL_MATCHES,
        has_seed=bool(seat.seed),
        invited=seat.invited,
        series_wins=seat.series_wins,
        away_since=seat.away_since,
        timeouts_in_a_row=seat.timeouts_in_a_row,
        left_why=seat.left_why,
        result=seat.result,
        place=seat.place,
        change=change,
    )
