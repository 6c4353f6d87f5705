"""The tables that each set of weights is fitted on."""

from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from games.bots.core.tables import PRESET_NAMES
from games.engine.own_rules import may_change
from games.engine.presets import PRESETS
from games.engine.rules import Rules


class Course(NamedTuple):
    # The shares of rounds at the tables that most people play. The rest are spread over every preset, at `seatings`.
    favourites: tuple[tuple[float, Rules], ...]
    seatings: tuple[tuple[int, bool], ...]
    # How often the two players of a team are drawn separately.
    mixed_teams: float = 0.4
    # A share of the usual learning rates.
    pace: float = 1


_EGYPTIAN_TEAMS, _CLASSIC_TEAMS = (Rules.of(name, 4, True, target=0) for name in ("egyptian", "classic"))
COURSES = {
    "duel": Course(((0.4, Rules.of("classic", target=0)), (0.3, Rules.of("egyptian", target=0))), ((2, False),)),
    "general": Course(((0.45, _EGYPTIAN_TEAMS), (0.05, _CLASSIC_TEAMS)), ((3, False), (4, False), (4, True))),
    "teams": Course(((0.78, _EGYPTIAN_TEAMS), (0.06, _CLASSIC_TEAMS)), ((4, True),), mixed_teams=0.6, pace=0.4),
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
    for share, rules in COURSES[name].favourites:
        if (rest := rest - share) < 0:
            return rules
    preset = PRESETS[rng.choice(PRESET_NAMES)]
    seatings = COURSES[name].seatings
    players, teams = rng.choice(seatings) if len(seatings) > 1 else seatings[0]
    jokers = rng.choice(preset.joker_counts) if preset.house else 0
    changes = rng.choice(_CHANGES) if may_change(preset) and rng.random() < OWN_RULES else {}
    return Rules.of(preset.name, players if players in preset.seatings else 4, teams, jokers, 0, changes)
