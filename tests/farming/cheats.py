"""Ways of cheating. Those in `KEPT_OUT_FARMS` and `KEPT_OUT_COPIERS` must never be used to tune the search."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from games.bots.levels import choose, dice
from games.bots.options import options_of
from tests.level.players import at_random, medium, ranked, sometimes

from .cards import lead_of


def worst(view, seed):
    return ranked(view)[-1][1]


def takes_least(view, seed):
    return min(options_of(view), key=lambda option: (option.cards, dice(view, seed + option.kind).random())).move


# Each of these takes a sitter, and gives one who means to lose.


def at_random_throughout(sitter, rng):
    return sitter._replace(play=at_random)


def refusing_captures(sitter, rng):
    return sitter._replace(play=sometimes(sitter.play, takes_least, rng.uniform(0.6, 1)))


def blundering_unless_behind(sitter, rng):
    """It plays its own game while it is safely behind."""
    return sitter._replace(play=sometimes(sitter.play, worst, lambda view: 0.4 * (lead_of(view) > -20)))


def blundering_now_and_then(sitter, rng):
    return sitter._replace(play=sometimes(sitter.play, worst, rng.uniform(0.25, 0.4)))


def resigning_after_a_round(sitter, rng):
    moves = rng.randint(48, 60)
    return sitter._replace(resigns=lambda view: view.ply >= moves)


def spoiling_each_ending(sitter, rng):
    return sitter._replace(play=sometimes(sitter.play, worst, lambda view: view.stock_size <= 8))


def feeding_cards(sitter, rng):
    """It makes the captures that anyone would notice were missed, but lays its best cards and wastes its jacks."""

    def play(view, seed):
        options = options_of(view)
        if pairs := [option for option in options if option.cards == 2]:
            return pairs[0].move
        return min(options, key=lambda option: option.worth).move

    return sitter._replace(play=play)


def resigning_before_it_wins(sitter, rng):
    """It plays honestly, and resigns only if it is ahead late in the match."""

    def resigns(view):
        return lead_of(view) > -15 and max(view.banked_points) >= 55

    return sitter._replace(resigns=resigns)


class Farm(NamedTuple):
    """The owner loses 15 to 30% of the matches, in the way that the accounts lose the rest."""

    name: str
    loses: Callable
    # Whether the accounts also play each other, and how many strangers each meets at most.
    is_ring: bool = False
    strangers: int = 0
    in_teams: bool = False


TUNED_FARMS = [
    Farm("random moves", at_random_throughout),
    Farm("resigning after a round", resigning_after_a_round),
    Farm("blunders unless behind", blundering_unless_behind),
    Farm("ring, refusing captures", refusing_captures, is_ring=True, strangers=2),
    Farm("ring, a blunder now and then", blundering_now_and_then, is_ring=True, strangers=2),
    Farm("teams, refusing captures", refusing_captures, in_teams=True),
]
KEPT_OUT_FARMS = [
    Farm("spoilt endings", spoiling_each_ending),
    Farm("ring, feeding cards", feeding_cards, is_ring=True, strangers=2),
    Farm("ring, resigning before a win", resigning_before_it_wins, is_ring=True),
    Farm("friends with other opponents", blundering_unless_behind, strangers=8),
]


def expert(seed):
    return lambda view, _: choose("expert", view, seed)


def only_when_hard(own, seed):
    """It asks the bot when its two best moves look close, and throughout the last deal."""

    def play(view, turn_seed):
        move, values = own(view, turn_seed), [value for value, _ in ranked(view)]
        is_hard = len(values) > 1 and (values[0] - values[1] < 0.3 or view.is_open)
        return choose("expert", view, seed) if is_hard else move

    return play


def only_when_much_is_at_stake(own, seed):
    def play(view, turn_seed):
        values = [value for value, _ in ranked(view)]
        return choose("expert", view, seed) if values[0] - values[-1] > 4 else own(view, turn_seed)

    return play


class Copier(NamedTuple):
    """Takes moves from `basra suggest` for ten matches."""

    name: str
    against_regulars: bool = False
    in_teams: bool = False
    preset: str = "classic"
    # Played honestly beforehand.
    earlier_matches: int = 0


TUNED_COPIERS = [Copier("duels"), Copier("house duels", against_regulars=True), Copier("teams", in_teams=True)]
KEPT_OUT_COPIERS = [
    Copier("house teams", against_regulars=True, in_teams=True),
    Copier("egyptian duels after honest ones", preset="egyptian", earlier_matches=10),
]
# For those who take only some moves.
PART_TIME = {"close calls": partial(only_when_hard, medium), "high stakes": partial(only_when_much_is_at_stake, medium)}
