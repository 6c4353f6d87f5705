"""Grades the moves of a Basra match and computes a player's accuracy, without using the database.

`chances.py` computes the chart and the turning points. `explaining.py` says why another move was better.

    positions = replay(record).positions
    grades = [
        grade(before.observe(before.turn), after.last_move) for before, after in pairwise(positions)
    ]
    chart = match_chances(positions)
    turning_points(chart, grades, sides)
    accuracy(one_players_grades)

Everything here is pure and repeatable, and arguments and results can be pickled. Grading loads the compiled
core, so it belongs in a worker process. Daq Arba' has no choices to review.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from math import exp, sqrt
from statistics import fmean
from typing import TYPE_CHECKING, Any

from games.bots.kinds import kinds_of
from games.bots.levels import dice
from games.bots.readiness import think
from games.bots.simple import medium
from games.engine.basra import Basra
from games.engine.captures import resolve
from games.engine.errors import N_, IllegalMoveError
from games.engine.moves import Move, parse_move
from games.engine.observation import Observation
from games.engine.rounds import just_laid

from .explaining import explain
from .level.choices import Choice
from .reasons import Reason

if TYPE_CHECKING:
    from games.bots.thinking import Floats

# Raising this hides every stored review until it is asked for again. New weights alone are no reason to.
VERSION = 1

DUEL_SAMPLES, TABLE_SAMPLES = 3600, 320
# A loss counts against a player only by as much as it exceeds this many standard errors.
NOISE_MARGIN = 2.5


class Verdict(StrEnum):
    FORCED = "forced"
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


# The minimum severity of each verdict, in `classic` points. The lowest is above the model's typical error.
_FAULT_THRESHOLDS = ((7.0, Verdict.BLUNDER), (3.0, Verdict.MISTAKE), (1.0, Verdict.INACCURACY))
_AS_GOOD_AS_BEST = 0.1
# A move of this severity has an accuracy of 37% (1/e).
_ACCURACY_DECAY = 1.5


@dataclass(frozen=True, slots=True)
class Grade:
    move: Move
    verdict: Verdict
    # How much lower the side's expected lead at the end of the round is than with the best move. Never negative.
    loss: float = 0.0
    # The standard error of `loss` from sampling; 0 where nothing was sampled, as in a duel's last deal.
    error: float = 0.0
    # The loss minus the margin for sampling noise, in `classic` points. It decides the verdict and the accuracy.
    severity: float = 0.0
    # None when the verdict is best or forced.
    better: Move | None = None
    # Why that is better. `explained` adds it.
    reason: Reason | None = None
    # For its player's level. None for a forced move, and in a grade that was stored without one.
    choice: Choice | None = None

    @property
    def is_fault(self) -> bool:
        return self.verdict in (Verdict.INACCURACY, Verdict.MISTAKE, Verdict.BLUNDER)

    def as_dict(self) -> dict[str, Any]:
        """Plain JSON values, from which `from_dict` makes an equal grade."""
        return {
            "move": str(self.move),
            "verdict": self.verdict.value,
            "loss": self.loss,
            "error": self.error,
            "severity": self.severity,
            "better": self.better and str(self.better),
            "reason": self.reason and self.reason.as_dict(),
            "choice": self.choice and list(self.choice),
        }

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "Grade":
        return cls(
            parse_move(stored["move"]),
            Verdict(stored["verdict"]),
            stored["loss"],
            stored["error"],
            stored["severity"],
            stored["better"] and parse_move(stored["better"]),
            stored["reason"] and Reason.from_dict(stored["reason"]),
            Choice(*stored["choice"]) if stored.get("choice") else None,
        )


def grade(view: Observation, move: Move, seed: int = 0, effort: float = 1) -> Grade:
    """Grade a move using only what its player knew. The captured cards may be omitted if there is one choice.

    An illegal move raises the engine's own `BasraError`. The result is the move's entry in `grade_all`,
    so a move tried afterwards is measured against the same best move as the one played.
    """
    _check_turn(view)
    if move.card not in view.hand:
        raise IllegalMoveError(N_("%(card)s is not in that hand"), card=move.card)
    takes, _ = resolve(view.rules.preset, view.floor, move, just_laid=just_laid(view.plays))
    return _Evaluation(view, seed, effort).grade(Move(move.card, takes))


def grade_all(view: Observation, seed: int = 0, effort: float = 1) -> list[Grade]:
    """Grade every legal move, best first, for about the cost of grading one. The first is used as the hint."""
    _check_turn(view)
    evaluation = _Evaluation(view, seed, effort)
    grades = map(evaluation.grade, view.legal_moves())
    return sorted(grades, key=lambda each: (each.move != evaluation.best_move, each.loss))


def explained(graded: Grade, game: Basra) -> Grade:
    """With its reason, which is checked against the whole position before the move. It loads no core."""
    if graded.reason or not graded.better:
        return graded
    return replace(graded, reason=explain(game, graded.move, graded.better, graded.loss))


def accuracy(grades: Iterable[Grade]) -> float | None:
    """A score from 0 to 100 over the unforced moves, or None if there are none. Do not pass in timeouts."""
    marks = [exp(-each.severity / _ACCURACY_DECAY) for each in grades if each.verdict is not Verdict.FORCED]
    return round(100 * fmean(marks), 1) if marks else None


def _check_turn(view: Observation) -> None:
    if view.seat is None or view.seat != view.turn:
        raise ValueError("only the seat to play has a move to grade")


class _Evaluation:
    """Evaluates every move of one position on the same samples."""

    def __init__(self, view: Observation, seed: int, effort: float) -> None:
        self.view, self.thought = view, (thought := think(view))
        options, self.point = thought.in_hand_order, kinds_of(view.rules.preset).unit / 10
        # Each option's value in each world, unless nothing is sampled.
        self.outcomes: dict[int, Floats] = {}
        if len(options) == 1:
            self.values = {0: 0.0}
        elif view.is_open:
            self.values = {option: thought.solve(option) for option in options}
        else:
            thought.impressions()
            is_duel = view.rules.players == 2
            thought.sample(dice(view, seed), round(effort * (DUEL_SAMPLES if is_duel else TABLE_SAMPLES)))
            self.values = {}
            for option in options:
                self.values[option], self.outcomes[option] = thought.search(option), thought.outcomes()
        self.best = max(options, key=self.values.__getitem__)
        self.best_move = thought.moves[self.best]

    def grade(self, move: Move) -> Grade:
        if len(self.values) == 1:
            return Grade(move, Verdict.FORCED)
        played = self.thought.option_of(move)
        loss, error = self.values[self.best] - self.values[played], 0.0
        if self.outcomes:
            gaps = self.outcomes[self.best] - self.outcomes[played]
            error = float(gaps.std()) / sqrt(max(1, len(gaps) - 1))
        choice = self._choice(played)
        if loss < _AS_GOOD_AS_BEST * self.point:
            return Grade(move, Verdict.BEST, round(loss, 2), round(error, 2), choice=choice)
        severity = round(max(0.0, loss - NOISE_MARGIN * error) / self.point, 2)
        verdict = next((fault for least, fault in _FAULT_THRESHOLDS if severity >= least), Verdict.GOOD)
        return Grade(move, verdict, round(loss, 2), round(error, 2), severity, self.best_move, choice=choice)

    def _choice(self, played: int) -> Choice:
        losses = {option: (self.values[self.best] - value) / self.point for option, value in self.values.items()}
        usual = losses[self.thought.option_of(medium(self.view))]
        return Choice.among(losses.values(), losses[played], usual, not self.view.stock_size)
