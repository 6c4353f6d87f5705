"""Working out every stored result again from the secret, the seeds and the moves. It only reads, and may run
beside the site. A finding names no card, since the match may be live."""

from collections.abc import Iterator

from games.engine.basra import Basra
from games.engine.errors import BasraError, UnknownRulesError
from games.engine.game import Game, start
from games.engine.moves import parse_move
from games.engine.places import leaving_ends_match, places_after
from games.engine.shuffle import SEED, Shuffle
from games.models import EndReason, Match, Result, Seat, Status
from games.services.matches.records import leavers_of
from games.services.matches.timeouts import missed_too_much

from .ratings import check_changes, check_refunds


class DisagreementError(Exception):
    pass


def audit_match(match_id: int) -> tuple[Match, list[str]]:
    """The match, and all that is wrong with it."""
    while True:
        match = Match.objects.get(pk=match_id)
        findings: list[str] = []
        try:
            # What was found before an error is kept.
            findings.extend(_check(match))
        except DisagreementError as finding:
            findings.append(str(finding))
        except UnknownRulesError as error:
            findings.append(f"it cannot be read: {error}")
        except (LookupError, ValueError) as error:
            findings.append(f"it cannot be read ({type(error).__name__})")
        # A match that moved on while it was being read disagrees only with its own past.
        if not findings or Match.objects.filter(pk=match_id, version=match.version).exists():
            return match, findings


def _check(match: Match) -> Iterator[str]:
    seats = list(match.seats.select_related("user").order_by("index"))
    if match.status != Status.FINISHED and match.rating_changes.exists():
        yield "it changed ratings though it has not been finished"
    yield from check_refunds(match)
    for seat in seats:
        if seat.seed and (seat.bot or seat.user_id is None):
            yield f"seat {seat.index} is a bot's but has a seed"
        elif seat.seed and not SEED.fullmatch(seat.seed):
            yield f"seat {seat.index} has a seed that no browser could have sent"
    if match.started_at is None:
        if match.status in (Status.PLAYING, Status.FINISHED) or match.moves.exists():
            yield "it was played but never dealt"
        elif match.status == Status.WAITING and match.due_at is None:
            yield "it is stuck: it waits with no deadline"
        return
    if [seat.index for seat in seats] != list(range(match.players)):
        raise DisagreementError("a seat is missing")
    game = _replay(match, seats)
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


def _replay(match: Match, seats: list[Seat]) -> Game:
    rules = match.rules
    shuffle = Shuffle(bytes.fromhex(match.secret), tuple(seat.seed for seat in seats))
    decks = [tuple(deck.split()) for deck in match.rounds.order_by("number").values_list("deck", flat=True)]
    for number, deck in enumerate(decks):
        if deck != shuffle.deck(rules, number):
            raise DisagreementError(f"the deck of round {number + 1} does not follow from the secret and the seeds")
    game = start(rules, shuffle.deck(rules, 0))
    for ply, seat, text in match.moves.order_by("ply").values_list("ply", "seat", "text"):
        if ply != game.ply:
            raise DisagreementError(f"move {game.ply + 1} is missing")
        if seat != game.turn:
            raise DisagreementError(f"move {ply + 1} was made out of turn")
        try:
            game = game.play(parse_move(text))
        except BasraError:
            raise DisagreementError(f"move {ply + 1} is not legal") from None
        if game.awaits_deal:
            game = game.deal(shuffle.deck(rules, game.rounds_dealt))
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
