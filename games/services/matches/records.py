"""The record of an ended match."""

from collections.abc import Iterable

from games.engine.moves import parse_move
from games.engine.places import REASONS_TO_LEAVE, Leaver
from games.engine.record import DELETED_NAME, Record, RecordedRound, bot_name
from games.engine.rounds import OPENING_FLOOR
from games.engine.shuffle import Shuffle
from games.models import Match, Seat


def record_of(match: Match) -> Record:
    """Everything about a match that was dealt, its secret included: never for one that is still being played."""
    assert match.has_ended and match.started_at is not None
    rules, seats = match.rules, sorted(match.seats.all(), key=lambda seat: seat.index)
    decks = [tuple(dealt.deck.split()) for dealt in sorted(match.rounds.all(), key=lambda dealt: dealt.number)]
    moves = [parse_move(text) for text in match.moves.order_by("ply").values_list("text", flat=True)]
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
    )


def leavers_of(match: Match, seats: Iterable[Seat]) -> tuple[Leaver, ...]:
    concedes = match.teams and match.end_reason in REASONS_TO_LEAVE
    return tuple(Leaver(seat.index, seat.left_ply or 0, seat.left_why, concedes) for seat in seats if seat.left_why)


def _name(seat: Seat) -> str:
    if seat.user is None:
        return bot_name(seat.bot)
    if seat.user.is_guest:
        return f"{seat.user.guest_name} (guest)"
    return DELETED_NAME if seat.user.deleted_at else seat.user.username
