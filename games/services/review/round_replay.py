"""Replays one round of a match that is known to be legal, without the rounds before it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from games.engine.basra import Basra
from games.engine.captures import resolve
from games.engine.game import Game, start
from games.engine.moves import Move
from games.engine.rounds import OPENING_FLOOR, Play, Round, just_laid
from games.engine.rules import Rules
from games.engine.scoring import RoundScore, SideScore, after_play


class WrittenRound(NamedTuple):
    """Mostly text, which is far quicker to load than lists of moves."""

    number: int
    # How many moves came before it.
    start: int
    deck: str
    # As the engine writes them, with what each took, and with commas between them.
    moves: str
    # A digit for each move: the seat that made it.
    movers: str
    # All that a round of Basra takes over from those before it: each side's points and cards, and a tied prize.
    points: tuple[int, ...] = ()
    cards: tuple[int, ...] = ()
    carried: int = 0


def as_dealt(rules: Rules, written: WrittenRound) -> Game:
    deck = tuple(written.deck.split())
    if not written.number:
        return start(rules, deck)
    return Basra(
        rules,
        Round.dealt(rules, written.number, deck),
        scores=(SideScore(),) * rules.sides,
        banked_points=written.points,
        banked_cards=written.cards,
        last_by_seat=(None,) * rules.players,
        # The engine reads the carried prize from the last finished round.
        finished_rounds=(RoundScore(written.number - 1, (), (), None, written.carried),),
        ply=written.start,
    )


# Each step of a review asks for the same round again.
@lru_cache(maxsize=32)
def positions(rules: Rules, written: WrittenRound) -> tuple[Game, ...]:
    """As it was dealt, and then after each move."""
    games = [as_dealt(rules, written)]
    for move in _moves(written):
        games.append(games[-1].play(move))
    return tuple(games)


@lru_cache(maxsize=512)
def last_position(rules: Rules, written: WrittenRound) -> Basra:
    """The last of `positions`, but for `last_by_seat`. It takes a third of the time for a round that was finished."""
    game = as_dealt(rules, written)
    assert isinstance(game, Basra)
    if len(written.movers) == len(written.deck.split()) - OPENING_FLOOR:
        return _skimmed(game, _moves(written), written.movers)
    last = positions(rules, written)[-1]
    assert isinstance(last, Basra)
    return last


def _skimmed(game: Basra, moves: Sequence[Move], movers: str) -> Basra:
    """Follows only the floor and the scores. The engine plays the last move, and so closes the round."""
    rules, floor, scores = game.rules, game.round.floor, game.scores
    moves_a_deal = rules.players * rules.preset.hand_size
    plays: tuple[Play, ...] = ()
    for index, move in enumerate(moves[:-1]):
        clears = bool(floor) and len(move.takes) == len(floor)
        basra = resolve(rules.preset, floor, move, just_laid=just_laid(plays)).basra if clears else 0
        play = Play(int(movers[index]), move.card, move.takes, basra, floor, index // moves_a_deal)
        plays, floor, scores = (*plays, play), play.floor_after, after_play(rules, scores, play)
    turn = int(movers[-1])
    hands = tuple((moves[-1].card,) if seat == turn else () for seat in range(rules.players))
    deal = len(plays) // moves_a_deal
    last_turn = replace(game.round, deal=deal, stock=(), hands=hands, floor=floor, plays=plays, turn=turn)
    return replace(game, round=last_turn, scores=scores, ply=game.ply + len(plays)).play(moves[-1])


def read_move(text: str) -> Move:
    """The engine wrote it, so it needs none of `parse_move`'s care."""
    words = text.split()
    return Move(words[0], tuple(words[2:]))


def _moves(written: WrittenRound) -> list[Move]:
    return [read_move(text) for text in written.moves.split(",") if text]
