"""Working out every stored result again from the secret, the seeds and the moves. It only reads, and may run
beside the site. A finding names no card, since the match may be live."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.engine.basra import Basra
from games.engine.errors import BasraError, UnknownRulesError
from games.engine.game import Game, start
from games.engine.moves import parse_move
from games.engine.places import leaving_ends_match, places_after
from games.engine.shuffle import SEED, Shuffle
from games.models import EndReason, Match, Move, Result, Round, Seat, Status
from games.services.matches.records import leavers_of
from games.services.matches.timeouts import missed_too_much

from .ratings import check_changes, check_refunds


class DisagreementError(Exception):
    pass


class Stored(NamedTuple):
    """A match, with its seats, rating changes and refunds fetched."""

    match: Match
    decks: list[tuple[str, ...]]
    # The ply, seat and text of each.
    moves: list[tuple[int, int, str]]


def suspects_among(match_ids: Sequence[int]) -> list[int]:
    """Those for `audit_match` to look at. They are read together, since building queries costs more than a replay."""
    return [stored.match.pk for stored in _read(match_ids) if _findings(stored)]


def audit_match(match_id: int) -> tuple[Match, list[str]]:
    """The match, and all that is wrong with it."""
    while read := _read([match_id]):
        match, findings = read[0].match, _findings(read[0])
        # A match that moved on while it was being read disagrees only with its own past.
        if not findings or Match.objects.filter(pk=match_id, version=match.version).exists():
            return match, findings
    raise Match.DoesNotExist


def _read(match_ids: Sequence[int]) -> list[Stored]:
    matches = Match.objects.filter(pk__in=match_ids).order_by("pk")
    found = {
        match.pk: Stored(match, [], [])
        for match in matches.prefetch_related("seats__user", "rating_changes", "rating_refunds")
    }
    for pk, deck in Round.objects.filter(match__in=found).order_by("match", "number").values_list("match", "deck"):
        found[pk].decks.append(tuple(deck.split()))
    for row in (
        Move.objects.filter(match__in=found).order_by("match", "ply").values_list("match", "ply", "seat", "text")
    ):
        found[row[0]].moves.append(row[1:])
    return list(found.values())


def _findings(stored: Stored) -> list[str]:
    findings: list[str] = []
    try:
        # What was found before an error is kept.
        findings.extend(_check(stored))
    except DisagreementError as finding:
        findings.append(str(finding))
    except UnknownRulesError as error:
        findings.append(f"it cannot be read: {error}")
    except (LookupError, ValueError) as error:
        findings.append(f"it cannot be read ({type(error).__name__})")
    return findings


def _check(stored: Stored) -> Iterator[str]:
    match = stored.match
    seats = sorted(match.seats.all(), key=lambda seat: seat.index)
    if match.status != Status.FINISHED and match.rating_changes.exists():
        yield "it changed ratings though it has not been finished"
    yield from check_refunds(match)
    for seat in seats:
        if seat.seed and (seat.bot or seat.user_id is None):
            yield f"seat {seat.index} is a bot's but has a seed"
        elif seat.seed and not SEED.fullmatch(seat.seed):
            yield f"seat {seat.index} has a seed that no browser could have sent"
    if match.started_at is None:
        if match.status in (Status.PLAYING, Status.FINISHED) or stored.moves:
            yield "it was played but never dealt"
        elif match.status == Status.WAITING and match.due_at is None:
            yield "it is stuck: it waits with no deadline"
        return
    if [seat.index for seat in seats] != list(range(match.players)):
        raise DisagreementError("a seat is missing")
    game = _replay(stored, seats)
    if match.status == Status.FINISHED:
        yield from _check_result(match, seats, game)
    elif match.status == Status.PLAYING:
        if game.turn is None:
            yield "it is stuck: the last card was played but it has not ended"
        elif match.due_at is None and _needs_deadline(match, seats[game.turn]):
            yield "it is stuck: the seat on turn has no deadline"
        if match.waits_until and (match.rated or match.listed or match.days):
            yield "it waits, though it is no unrated table by link"
        elif match.waits_until and not (match.paused_at or any(seat.away_since or seat.busy for seat in seats)):
            yield "it is stuck: it waits for nobody"


def _needs_deadline(match: Match, on_turn: Seat) -> bool:
    has_clock = (match.pace or match.days) and not match.waits_until
    return not match.paused_at and bool(has_clock or on_turn.bot or on_turn.left_why or on_turn.stand_in)


def _replay(stored: Stored, seats: list[Seat]) -> Game:
    match, decks, moves = stored
    rules = match.rules
    shuffle = Shuffle(bytes.fromhex(match.secret), tuple(seat.seed for seat in seats))
    for number, deck in enumerate(decks):
        if deck != shuffle.deck(rules, number):
            raise DisagreementError(f"the deck of round {number + 1} does not follow from the secret and the seeds")

    def due(number: int) -> tuple[str, ...]:
        return decks[number] if number < len(decks) else shuffle.deck(rules, number)

    game = start(rules, due(0))
    for ply, seat, text in moves:
        if ply != game.ply:
            raise DisagreementError(f"move {game.ply + 1} is missing")
        if seat != game.turn:
            raise DisagreementError(f"move {ply + 1} was made out of turn")
        try:
            game = game.play(parse_move(text))
        except BasraError:
            raise DisagreementError(f"move {ply + 1} is not legal") from None
        if game.awaits_deal:
            game = game.deal(due(game.rounds_dealt))
    if game.ply != match.ply:
        raise DisagreementError(f"it counts {match.ply} moves, but {game.ply} are stored")
    if game.rounds_dealt != len(decks):
        raise DisagreementError(f"it took {game.rounds_dealt} decks, but {len(decks)} are stored")
    return game


def _check_result(match: Match, seats: list[Seat], game: Game) -> Iterator[str]:
    rules, leavers = match.rules, {seat.index: seat.left_why for seat in seats if seat.left_why}
    may_end_early = leaving_ends_match(rules) or sum(not seat.bot for seat in seats) == 1
    walked_out = may_end_early and list(leavers.values()) == [match.end_reason]
    if not (game.finished if match.end_reason == EndReason.PLAYED else walked_out):
        yield f"its moves and leavers do not end it as “{match.end_reason}”"
    for seat in filter(missed_too_much, seats):
        yield f"seat {seat.index} is no leaver, though over a third of its moves were made for it"
    placed = places_after(rules, game.standings(), leavers_of(match, seats))
    for seat in seats:
        side = rules.side_of(seat.index)
        first = Result.WIN if placed.count(1) == 1 else Result.DRAW
        due: dict[str, object] = {
            "place": placed[side],
            "result": first if placed[side] == 1 and not seat.left_why else Result.LOSS,
        }
        if isinstance(game, Basra):
            due.update(points=game.points[side], basras=game.basras[side], rounds=game.rounds_dealt)
        for name, value in due.items():
            if getattr(seat, name) != value:
                yield f"seat {seat.index} has {name} {getattr(seat, name)}, but the moves give {value}"
    yield from check_changes(match, seats, placed)
