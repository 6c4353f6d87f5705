"""The record of an ended match."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from django.db.models import Aggregate, TextField

from games.engine.errors import UnknownRulesError
from games.engine.moves import parse_move
from games.engine.places import REASONS_TO_LEAVE, Leaver
from games.engine.record import DELETED_NAME, GUEST_SUFFIX, Mark, Outcome, Record, RecordedRound, bot_name
from games.engine.rounds import OPENING_FLOOR
from games.engine.shuffle import Shuffle
from games.models import Author, Match, Move, Round, Seat, Status

from . import hints

# For a person's seat, by what `made_by` gives.
MARKS: dict[str, Mark] = {Author.TIMEOUT: Mark.CLOCK, Author.BOT: Mark.STAND_IN, Mark.HINT: Mark.HINT}
_SEAT_COLUMNS = ("match", "index", "bot", "seed", "points", "place", "left_why", "left_ply")


class _Joined(Aggregate):
    """A column's values with commas between them. Those of one query share an order, which may be any."""

    function, output_field = "STRING_AGG", TextField()
    template = "%(function)s(CAST(%(expressions)s AS TEXT), ',')"

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        return self.as_sql(compiler, connection, function="GROUP_CONCAT", **context)


def record_of(match: Match) -> Record:
    """Everything about a match that was dealt, its secret included: never for one that is still being played."""
    seats = sorted(match.seats.all(), key=lambda seat: seat.index)
    decks = [dealt.deck for dealt in sorted(match.rounds.all(), key=lambda dealt: dealt.number)]
    return _record(match, seats, decks, list(match.moves.order_by("ply").values_list("text", "seat", "author")))


def records_of(matches: Sequence[Match]) -> Iterator[Record]:
    """The same for several, in three queries. A match whose rules this version does not know is left out."""
    ids = [match.pk for match in matches]
    seats, decks = defaultdict(list), defaultdict(list)
    named = (*_SEAT_COLUMNS, "user__username", "user__guest_name", "user__deleted_at")
    for seat in Seat.objects.filter(match__in=ids).select_related("user").only(*named).order_by("index"):
        seats[seat.match_id].append(seat)
    for match_id, deck in Round.objects.filter(match__in=ids).order_by("number").values_list("match", "deck"):
        decks[match_id].append(deck)
    # A row for each match, since every row that is read takes the interpreter's lock from live tables again.
    joined = {f"each_{column}": _Joined(column) for column in ("ply", "text", "seat", "author")}
    rows = Move.objects.filter(match__in=ids).values("match").annotate(**joined).values_list("match", *joined)
    moves = {match_id: columns for match_id, *columns in rows}
    for match in matches:
        with suppress(UnknownRulesError):
            yield _record(match, seats[match.pk], decks[match.pk], _in_order(moves.get(match.pk)))


def _in_order(joined: Sequence[str] | None) -> list[tuple[str, int, str]]:
    if joined is None:
        return []
    plies, texts, seats, authors = (column.split(",") for column in joined)
    rows = zip(texts, map(int, seats), authors, strict=True)
    return [row for _, row in sorted(zip(map(int, plies), rows, strict=True))]


def _record(match: Match, seats: Sequence[Seat], dealt: Sequence[str], rows: Sequence[tuple[str, int, str]]) -> Record:
    """`rows` has each move's text, seat and author. All three are in order."""
    assert match.has_ended and match.started_at is not None
    rules, decks = match.rules, [tuple(deck.split()) for deck in dealt]
    moves = [parse_move(text) for text, _, _ in rows]
    authors = made_by(match, [author for _, _, author in rows])
    marks = {
        ply + 1: MARKS[authors[ply]]
        for ply, (_, seat, _) in enumerate(rows)
        if seats[seat].user_id and authors[ply] in MARKS
    }
    # A round of Basra has one move for each card that does not start on the floor; Daq Arba' has one round.
    length = len(decks[0]) - OPENING_FLOOR if rules.preset.is_basra else len(moves)
    return Record(
        rules,
        tuple(
            RecordedRound(deck, tuple(moves[number * length : (number + 1) * length]))
            for number, deck in enumerate(decks)
        ),
        tuple(map(_name, seats)),
        Shuffle(bytes.fromhex(match.secret), tuple(seat.seed for seat in seats)),
        leavers_of(match, seats),
        marks,
        match.ended_at,
        _outcome(match, seats),
        hints.are_unmarked(match, seats),
    )


def made_by(match: Match, authors: Sequence[str]) -> list[str]:
    """Each move's `Author`, but `Mark.HINT` where a person had been shown one."""
    hinted = set(match.hinted or ())
    return [Mark.HINT if ply in hinted and author == Author.PERSON else author for ply, author in enumerate(authors)]


def _outcome(match: Match, seats: Sequence[Seat]) -> Outcome:
    if match.status == Status.ABORTED:
        return Outcome(aborted=True)
    sides = seats[: match.rules.sides]
    points = tuple(seat.points or 0 for seat in sides) if match.rules.preset.is_basra else None
    return Outcome(tuple(seat.place or 0 for seat in sides), points)


def leavers_of(match: Match, seats: Iterable[Seat]) -> tuple[Leaver, ...]:
    concedes = match.teams and match.end_reason in REASONS_TO_LEAVE
    return tuple(Leaver(seat.index, seat.left_ply or 0, seat.left_why, concedes) for seat in seats if seat.left_why)


def _name(seat: Seat) -> str:
    if seat.user is None:
        return bot_name(seat.bot)
    if seat.user.is_guest:
        return seat.user.guest_name + GUEST_SUFFIX
    return DELETED_NAME if seat.user.deleted_at else seat.user.username
