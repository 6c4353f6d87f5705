"""How long a match to 101 against the regulars takes a brisk player: the site's real pauses, added up.

python -m tests.benchmarks.match_length
"""

import os
from functools import partial
from statistics import fmean, quantiles

import django

from games.bots.arena import play_match
from games.bots.levels import choose
from games.engine.presets import PRESETS, Scoring
from games.engine.rules import Rules

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from games.live.ticker import TICK_SECONDS  # noqa: E402
from games.services.matches import pacing  # noqa: E402

MATCHES = 100
# From the end of an animation to the player's tap, and their look at a round's score when they lead the next.
MOVE, SCORE = 1.5, 3.0


def minutes(rules, seed):
    """Against an even opponent, since that makes the longest matches."""
    seconds = 0.0
    for game in play_match(rules, [partial(choose, "salma")] * rules.players, seed):
        if game.turn == 0:
            is_new_round = game.last is not None and not game.round.plays
            seconds += pacing.showing(game) + MOVE + (SCORE - pacing.ROUND_SCORE) * is_new_round
        elif game.turn is not None:
            seconds += pacing.bot_pause(game, "salma") + TICK_SECONDS / 2
    return seconds / 60


def main():
    print("Minutes: the mean, and what nine matches in ten are under")
    for preset in PRESETS.values():
        if preset.is_basra and preset.scoring is Scoring.POINTS:
            for name, rules in (("duel", Rules.of(preset.name)), ("teams", Rules.of(preset.name, 4, teams=True))):
                lengths = [minutes(rules, seed) for seed in range(MATCHES)]
                print(f"{preset.name:12} {name:6} {fmean(lengths):4.1f} {quantiles(lengths, n=10)[-1]:4.1f}")


if __name__ == "__main__":
    main()
