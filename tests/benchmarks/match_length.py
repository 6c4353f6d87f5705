"""How long a match to 101 against the regulars takes a quick player: the site's real pauses, added up.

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
# From the end of an animation to the player's tap, and their look at a round's score before they tap past it.
MOVE, SCORE = 1.5, 3.0


def minutes(rules, seed):
    """At the usual motion and at brisk, against an even opponent, since that makes the longest matches."""
    own = pauses = 0.0
    for game in play_match(rules, [partial(choose, "salma")] * rules.players, seed):
        if game.turn is None:
            continue
        own += SCORE * (game.last is not None and not game.round.plays)
        own += MOVE if game.turn == 0 else TICK_SECONDS / 2
        pauses += pacing.showing(game) if game.turn == 0 else pacing.bot_pause(game, "salma")
    return (own + pauses) / 60, (own + pauses * pacing.BRISK) / 60


def main():
    print("Minutes: the mean, and what nine matches in ten are under; then the same with brisk motion")
    for preset in PRESETS.values():
        if preset.is_basra and preset.scoring is Scoring.POINTS:
            for name, rules in (("duel", Rules.of(preset.name)), ("teams", Rules.of(preset.name, 4, teams=True))):
                both = zip(*(minutes(rules, seed) for seed in range(MATCHES)), strict=True)
                figures = (f"{fmean(lengths):4.1f} {quantiles(lengths, n=10)[-1]:4.1f}" for lengths in both)
                print(f"{preset.name:12} {name:6}", *figures)


if __name__ == "__main__":
    main()
