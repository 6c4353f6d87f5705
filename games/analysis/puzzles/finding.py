"""Looks through bots' rounds for positions in which one move is surely far better than the rest."""

from collections.abc import Iterator
from itertools import cycle
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any, NamedTuple

from games.analysis.grades import NOISE_MARGIN, grade_all
from games.analysis.reasons import Why
from games.bots.levels import choose, dice
from games.bots.options import option_of, options_of
from games.bots.readiness import think
from games.engine.basra import Basra
from games.engine.cards import Cards
from games.engine.moves import Move
from games.engine.observation import Observation
from games.engine.presets import DEFAULT_PRESET, Preset
from games.engine.record import Record, RecordedRound
from games.engine.rules import Rules

from .solving import Solution, solve, trap_of

LEAST_MARGIN = 3
# With fewer moves to choose from, a guess would solve it too often.
LEAST_CHOICES = 3
PLAY_OUTS = 400


class Kind(NamedTuple):
    exact: bool
    # Whether the largest immediate gain must be wrong.
    trap: bool


_EXACT, _TRAP, _ANY = Kind(True, True), Kind(False, True), Kind(False, False)
# However many are made in this order, at least half are exact and at least two thirds are traps.
ORDER = (_EXACT, _TRAP, _EXACT, _ANY, _EXACT, _ANY)


class Found(NamedTuple):
    record: Record
    solution: Solution
    margin: float
    # A first guess at its puzzle rating.
    rating: int
    trap: Why

    def as_dict(self) -> dict[str, Any]:
        return {
            "record": self.record.as_dict(),
            "margin": self.margin,
            "rating": self.rating,
            **self.solution,
            "trap": self.trap,
        }


def find_puzzles(seed: int, preset: Preset = DEFAULT_PRESET) -> Iterator[Found]:
    """An endless series that depends only on the seed and the preset. No two come from one round."""
    # Each preset has decks of its own, since a puzzle's code comes from its cards and moves.
    rng = Random(f"puzzles|{seed}" if preset == DEFAULT_PRESET else f"puzzles|{seed}|{preset.name}")
    rules = Rules.of(preset.name)
    for kind in cycle(ORDER):
        while not (found := _search_round(rng, rules, kind)):
            pass
        yield found


def _search_round(rng: Random, rules: Rules, kind: Kind) -> Found | None:
    deck = tuple(rng.sample(rules.fresh_deck(), len(rules.fresh_deck())))
    games = [Basra.start(rules, deck)]
    while (game := games[-1]).turn is not None:
        games.append(game.play(choose("medium", game.observe(game.turn))))
    for game in rng.sample(games[:-1], len(games) - 1):
        if (not game.round.stock) == kind.exact and _is_puzzle(game.observe(game.turn), kind):
            return _found(deck, game)
    return None


def _is_puzzle(view: Observation, kind: Kind) -> bool:
    if len(view.hand) < LEAST_CHOICES or len(options_of(view)) < LEAST_CHOICES:
        return False
    best, *others = grade_all(view)
    if (kind.trap and not _is_trap(view, best.move)) or min(each.severity for each in others) < LEAST_MARGIN:
        return False
    return kind.exact or _play_outs_agree(view, best.move)


def _is_trap(view: Observation, best: Move) -> bool:
    return option_of(view, best).worth < max(option.worth for option in options_of(view))


def _play_outs_agree(view: Observation, best: Move) -> bool:
    """A second opinion that uses neither the network nor its beliefs about the other hand."""
    thought, values = think(view, reads_moves=False), {}
    thought.imagine(dice(view, 0), PLAY_OUTS)
    for option in range(len(thought.moves)):
        thought.play_out(option)
        values[option] = [worth for *_, worth in thought.played_out()]
    ours = values.pop(thought.option_of(best))
    for theirs in values.values():
        gaps = [one - other for one, other in zip(ours, theirs, strict=True)]
        if fmean(gaps) - NOISE_MARGIN * stdev(gaps) / sqrt(PLAY_OUTS) < LEAST_MARGIN:
            return False
    return True


def _found(deck: Cards, game: Basra) -> Found:
    solution = solve(game)
    margin = sorted(solution["losses"].values())[1]
    record = Record(game.rules, (RecordedRound(deck, tuple(play.move for play in game.round.plays)),))
    view = game.observe(game.turn)
    rating, trap = _first_rating(view, solution), trap_of(game, solution)
    return Found(record, solution, round(margin) if solution["exact"] else round(margin, 1), rating, trap)


def _first_rating(view: Observation, solution: Solution) -> int:
    """Higher with more cards to think about, and for each kind of simple player who misses it."""
    misses = sum(str(choose(level, view)) != solution["best"] for level in ("easy", "medium", "hard"))
    return 900 + 200 * misses + 100 * (len(view.hand) - LEAST_CHOICES) + 100 * solution["exact"]
