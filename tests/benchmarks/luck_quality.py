"""How well luck explains a round: python -m tests.benchmarks.luck_quality [--rounds N] [--preset P] [--teams]"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from statistics import fmean, stdev, variance
from time import process_time

from games.analysis.luck.deals import luck_of_deals, total_luck
from games.bots.arena import play_match
from games.bots.baselines import BASELINES
from games.bots.levels import LEVELS, choose
from games.engine.rules import Rules

PLAYERS = {level: partial(choose, level) for level in LEVELS} | BASELINES
# The stronger one first.
PAIRS = (("expert", "medium"), ("expert", "greedy"), ("counter", "greedy"), ("hard", "easy"))


def one_round(rules, number):
    """The stronger side's lead and luck, and the CPU that the luck took. It leads every other round."""
    pair, side = PAIRS[number % len(PAIRS)], number // len(PAIRS) % 2
    seats = [PLAYERS[pair[rules.side_of(seat) != side]] for seat in range(rules.players)]
    positions = list(play_match(rules, seats, number))
    started = process_time()
    figures = total_luck(positions[-1].banked_points, luck_of_deals(positions))
    return figures.lead[side], figures.luck[side], process_time() - started


def report(name, groups):
    """Variances are taken within each pair, so that the gaps between the pairs do not count."""
    rounds = [each for group in groups for each in group]
    luck, cpu = [luck for _, luck, _ in rounds], [seconds for *_, seconds in rounds]
    before = sum(variance([lead for lead, _, _ in group]) for group in groups)
    after = sum(variance([lead - luck for lead, luck, _ in group]) for group in groups)
    print(
        f"{name:18} {len(rounds):5} rounds  lead {fmean(lead for lead, _, _ in rounds):+5.1f}"
        f"  luck {fmean(luck):+5.2f} ± {stdev(luck) / sqrt(len(luck)):.2f}"
        f"  variance removed {1 - after / before:.1%}  CPU {fmean(cpu):.2f} s, at most {max(cpu):.2f}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=2000)
    parser.add_argument("--preset", default="classic")
    parser.add_argument("--teams", action="store_true")
    args = parser.parse_args()
    rules = Rules.of(args.preset, 4 if args.teams else 2, args.teams, target=0)
    with ProcessPoolExecutor() as pool:
        rounds = list(pool.map(partial(one_round, rules), range(args.rounds), chunksize=10))
    groups = [rounds[index :: len(PAIRS)] for index in range(len(PAIRS))]
    for pair, group in zip(PAIRS, groups, strict=True):
        report(" v ".join(pair), [group])
    report("all", groups)


if __name__ == "__main__":
    main()
