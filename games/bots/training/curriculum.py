"""The tables that each set of weights is fitted on."""

from collections.abc import Mapping
from random import Random

from games.bots.core.tables import PRESET_NAMES
from games.engine.presets import PRESETS, Scoring
from games.engine.rules import Rules

# The shares of rounds at the tables that most people play. The rest are spread over every preset.
FAVOURITES = {
    "duel": ((0.4, Rules.of("classic", target=0)), (0.3, Rules.of("egyptian", target=0))),
    "general": ((0.45, Rules.of("egyptian", 4, True, target=0)), (0.05, Rules.of("classic", 4, True, target=0))),
}
# Of the rest, the share that changes a rule where it may.
OWN_RULES = 0.15
_CHANGES: tuple[Mapping[str, object], ...] = (
    *({"hand": size} for size in (4, 6)),
    *({"komi": komi} for komi in ("none", "egyptian", "yemeni")),
    *({"basra": basra} for basra in (5, 20, 30, "doubled")),
    *({"most_cards": prize} for prize in (0, 10, 30)),
)


def draw_rules(name: str, rng: Random) -> Rules:
    rest = rng.random()
    for share, rules in FAVOURITES[name]:
        if (rest := rest - share) < 0:
            return rules
    preset = PRESETS[rng.choice(PRESET_NAMES)]
    players, teams = (2, False) if name == "duel" else rng.choice([(3, False), (4, False), (4, True)])
    jokers = rng.choice((0, 2, 3)) if preset.house else 0
    changes = rng.choice(_CHANGES) if preset.scoring is Scoring.POINTS and rng.random() < OWN_RULES else {}
    return Rules.of(preset.name, players if players in preset.seatings else 4, teams, jokers, 0, changes)
