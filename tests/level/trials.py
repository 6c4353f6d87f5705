"""Has a simulated player play `medium`, for its true strength and the evidence of its choices."""

from itertools import pairwise
from random import Random
from statistics import fmean, variance
from typing import NamedTuple

from games.analysis.grades import grade
from games.analysis.level.choices import Evidence
from games.analysis.level.estimate import Played
from games.bots.arena import play_match

from .players import medium


class Trial(NamedTuple):
    kind: str
    # Points a round, and the square of its standard error.
    strength: float
    noise: float
    rounds: list[Played]


def played_by(seat, games, effort=1):
    """A seat's part in the round that has these positions."""
    moves = [(before, after.last_move) for before, after in pairwise(games) if before.turn == seat]
    grades = [grade(before.observe(seat), move, effort=effort) for before, move in moves]
    return Played(games[0].rules.players == 2, Evidence.of(each.choice for each in grades if each.choice))


def trial(kind, number, rules, decks, graded, effort=1):
    """It plays both sides of each deck, and in teams is its own partner. No two graded rounds have one deck."""
    rng = Random(f"{kind.__name__}|{number}")
    player, leads, rounds = kind(rng), [], []
    for deck in range(decks):
        seed, lead = rng.getrandbits(48), 0
        for side in range(2):
            seats = [player if seat % 2 == side else medium for seat in range(rules.players)]
            games = list(play_match(rules, seats, seed))
            lead += (games[-1].points[side] - games[-1].points[1 - side]) / 2
            if side == deck % 2 and len(rounds) < graded:
                rounds += [played_by(seat, games, effort) for seat in rules.seats_of(side)]
        leads.append(lead)
    return Trial(kind.__name__, fmean(leads), variance(leads) / decks, rounds)
