"""Simulated imperfect players. A kind is a function that draws one of them, from very weak to nearly flawless."""

from functools import partial
from math import exp, log
from random import Random

from games.bots.baselines import counter, greedy, sampler
from games.bots.kinds import SWEEPERS
from games.bots.levels import choose, dice
from games.bots.options import options_of
from games.bots.readiness import think
from games.bots.regulars import REGULARS
from games.bots.styles import Sight, Style, play_in

medium, hard, planner = (partial(choose, name) for name in ("medium", "hard", "nawal"))


def at_random(view, seed):
    return dice(view, seed + 1).choice(view.legal_moves())


def in_style(style):
    return lambda view, seed: play_in(style, view, dice(view, seed))


def sometimes(usual, other, share):
    """`share` may be a function of the view."""

    def play(view, seed):
        is_other = Random(f"{seed}|{view.ply}|{view.hand}|lapse").random() < (share(view) if callable(share) else share)
        return (other if is_other else usual)(view, seed + 7)

    return play


def ranked(view):
    """The planner's moves with their values, the best first."""
    thought = think(view)
    values = map(thought.solve, range(len(thought.moves))) if view.is_open else thought.impressions()
    return sorted(zip(values, thought.moves, strict=True), key=lambda each: -each[0])


def _someone(rng):
    return rng.choice([medium, medium, hard, hard, planner, planner, in_style(Style(caution=rng.uniform(0, 0.4)))])


def careless(rng):
    return sometimes(_someone(rng), at_random, 0.6 * rng.random() ** 2)


def forgetful(rng):
    """It forgets what has gone, overlooks sums, or both, in some or all of its moves."""
    style = Style(overlooks=rng.random() ** 2, caution=rng.uniform(0.2, 1.2), haste=rng.random() ** 2, remembers=False)
    return sometimes(_someone(rng), in_style(style), min(1, rng.uniform(0.2, 1.6)))


def grabbing(rng):
    style = Style(caution=0, hoarding=rng.choice([0, rng.uniform(-8, 10)]), point_love=rng.choice([0, 3]))
    return sometimes(_someone(rng), in_style(style), min(1, rng.uniform(0.1, 1.3)))


def tired(rng):
    """It gets worse as a round goes on."""
    most, lapse = rng.random(), rng.choice([at_random, partial(choose, "mishmish")])
    return sometimes(rng.choice([hard, planner]), lapse, lambda view: most * len(view.plays) / 48)


def vague(rng):
    """It sees everything, but only roughly."""
    spread = exp(rng.uniform(log(0.4), log(12)))

    def play(view, seed):
        noise = dice(view, seed)
        return max(ranked(view), key=lambda each: each[0] + noise.gauss(0, spread))[1]

    return play


def short_sighted(rng):
    style = Style(Sight.PLAY_OUTS, overlooks=0.5 * rng.random() ** 3, deals=round(2 ** rng.uniform(0, 6)))
    return sometimes(in_style(style), medium, rng.choice([0, rng.random()]))


FITTED_ON = [careless, forgetful, grabbing, tired, vague, short_sighted]


def second_best(rng):
    return sometimes(planner, lambda view, seed: ranked(view)[:2][-1][1], rng.uniform(0.05, 0.6))


def lost_at_the_end(rng):
    """It cannot count the last cards."""
    left = rng.choice([8, 16])
    return sometimes(rng.choice([sampler, planner, counter]), at_random, lambda view: len(view.plays) >= 48 - left)


def lays_high_cards(rng):
    def play(view, seed):
        options = options_of(view)
        return max(options, key=lambda one: (one.cards and one.worth, one.kind not in SWEEPERS, one.kind % 14)).move

    return sometimes(rng.choice([sampler, counter]), play, rng.uniform(0.3, 1))


def distracted(rng):
    """It plays whole deals like a beginner."""
    every = rng.choice([2, 3, 4])
    usual = rng.choice([sampler, counter, planner])
    return sometimes(usual, partial(choose, "easy"), lambda view: (view.deal + view.round_number) % every == 0)


def baseline(rng):
    return sometimes(rng.choice([greedy, counter, sampler, partial(choose, "easy")]), at_random, rng.choice([0, 0.1]))


def stubborn(rng):
    fancy = rng.choice([{"trapping": 6}, {"dread": 10}, {"hoarding": 30}, {"card_love": 2, "caution": 0.1}])
    return in_style(Style(**fancy))


def plays_one_suit_first(rng):
    def play(view, seed):
        return min(view.legal_moves(), key=lambda move: (not move.takes, move.card[-1]))

    return sometimes(rng.choice([hard, planner]), play, rng.uniform(0.1, 1))


def rattled(rng):
    """It plays badly for a few moves after anyone's basra."""
    moves, usual = rng.choice([4, 8, 16]), rng.choice([sampler, planner])
    return sometimes(usual, partial(choose, "zizi"), lambda view: any(play.basra for play in view.plays[-moves:]))


def regular(rng):
    return partial(choose, rng.choice([name for name in REGULARS if name != "sayed"]))


# The first six helped to choose the form of the estimate. The others had no part in it.
KEPT_OUT = [
    *(second_best, lost_at_the_end, lays_high_cards, distracted, baseline, stubborn),
    *(plays_one_suit_first, rattled, regular),
]
