"""Records as long as one likes, and analyses of them that take no time to make."""

import random

from games.analysis.grades import Grade, Verdict
from games.analysis.reasons import Reason, Why
from games.bots.greedy import greedy_move
from games.engine.basra import Basra
from games.engine.record import Record, RecordedRound
from games.engine.rules import HIGHEST_TARGET, Rules
from games.engine.shuffle import Shuffle


def long_record(rounds: int, **rules) -> str:
    """A legal record of this many whole rounds, as JSON, with a shuffle to check. It stops short of its target."""
    chosen = Rules.of(target=HIGHEST_TARGET, **rules)
    shuffle = Shuffle(bytes(range(32)), tuple(f"{seat + 1:032x}" for seat in range(chosen.players)))
    game, played = None, []
    for number in range(rounds):
        deck, moves = shuffle.deck(chosen, number), []
        game = game.deal(deck) if game else Basra.start(chosen, deck)
        while game.turn is not None:
            game = game.play(greedy_move(game.observe(game.turn)))
            moves.append(game.last_move)
        played.append(RecordedRound(deck, tuple(moves)))
    return Record(chosen, tuple(played), ("mona", "سامي", "hala", "omar")[: chosen.players], shuffle).as_json()


def made_up_analysis(record: Record) -> tuple[list[dict], list[list[float]]]:
    """Grades and chances of the right shape for a match of two sides, as `Graded` takes them."""
    dice, grades, chances = random.Random(0), [], [[0.5, 0.5]]
    for move in (move for _, moves in record.rounds for move in moves):
        verdict = dice.choices(list(Verdict), (20, 50, 15, 8, 5, 2))[0]
        grade = Grade(move, verdict)
        if grade.is_fault:
            loss = round(dice.uniform(1, 9), 2)
            grade = Grade(move, verdict, loss, 0.1, loss, move, Reason(Why.LONG_RUN, move.card))
        grades.append(grade.as_dict())
        chance = round(0.5 + 0.99 * (chances[-1][0] - 0.5) + dice.gauss(0, 0.02), 3)
        chances.append([chance, round(1 - chance, 3)])
    return grades, chances
