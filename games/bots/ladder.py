"""Measures bots' ratings from matches between them, on the scale where `medium` is 1500."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import log, sqrt
from typing import NamedTuple

from games.engine.rules import Rules

from .arena import Arena, Player, Timed

ANCHOR, ANCHOR_RATING = "medium", 1500
_ELO_A_LOGIT = 400 / log(10)
# Each pairing gains a drawn match, so that a bot that won every match still gets a finite rating.
_DRAWS = 1
_STEPS = 2000


class Pairing(NamedTuple):
    first: str
    second: str
    matches: int
    # The first's. A shared win counts a half.
    wins: float


class Measured(NamedTuple):
    rating: float
    # Its standard error, as if the matches were independent and the opponents' ratings exact.
    error: float


def play_pairings(
    rules: Rules, players: Mapping[str, Player], pairs: Iterable[tuple[str, str]], matches: int, seed: int
) -> Iterator[Pairing]:
    for first, second in pairs:
        # Each pairing has decks of its own, so that one run of cards cannot tilt them all.
        decks = int.from_bytes(f"{seed}|{first}|{second}".encode())
        arena = Arena(rules, Timed(players[first]), Timed(players[second]), decks)
        while arena.matches < matches:
            arena.play_mirror()
        yield Pairing(first, second, arena.matches, sum(mirror.wins for mirror in arena.mirrors))


def fit_ratings(pairings: Sequence[Pairing]) -> dict[str, Measured]:
    """The ratings under which these results are likeliest. The pairings must link everyone to the anchor."""
    met: dict[str, list[tuple[str, float, float]]] = {}
    for first, second, matches, wins in pairings:
        met.setdefault(first, []).append((second, matches + _DRAWS, wins + _DRAWS / 2))
        met.setdefault(second, []).append((first, matches + _DRAWS, matches - wins + _DRAWS / 2))
    odds = dict.fromkeys(met, 1.0)
    for _ in range(_STEPS):
        for name, results in met.items():
            exposure = sum(played / (odds[name] + odds[other]) for other, played, _ in results)
            odds[name] = sum(won for _, _, won in results) / exposure

    def measured(name: str) -> Measured:
        own = odds[name]
        information = sum(played * own * odds[other] / (own + odds[other]) ** 2 for other, played, _ in met[name])
        return Measured(ANCHOR_RATING + _ELO_A_LOGIT * log(own / odds[ANCHOR]), _ELO_A_LOGIT / sqrt(information))

    return {name: measured(name) for name in met}
