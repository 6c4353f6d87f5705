"""What the commands that set bots against each other share."""

from functools import partial
from typing import Any

from django.core.management.base import CommandError

from games.bots.arena import Player
from games.bots.baselines import BASELINES
from games.bots.levels import BOTS, QUICK_LEVELS, choose
from games.engine.errors import BasraError
from games.engine.rules import Rules
from games.engine.text import excerpt

from .compiling import load_core

PLAYERS: dict[str, Player] = {level: partial(choose, level) for level in BOTS} | BASELINES
_WITHOUT_CORE = QUICK_LEVELS | {"greedy", "counter"}


def ready_players(*names: str) -> dict[str, Player]:
    """Loads the core if one of them needs it, or the first move's time would include that."""
    for name in names:
        if name not in PLAYERS:
            raise CommandError(f"there is no bot “{excerpt(name)}”; the bots are {', '.join(PLAYERS)}")
    if set(names) - _WITHOUT_CORE:
        load_core()
    return {name: PLAYERS[name] for name in names}


def rules_asked_for(options: dict[str, Any]) -> Rules:
    players = (4 if options["teams"] else 2) if options.get("players") is None else options["players"]
    try:
        rules = Rules.of(options["preset"], players, options["teams"], options.get("jokers"), options.get("target"))
    except BasraError as error:
        raise CommandError(error) from None
    if not rules.preset.is_basra:
        raise CommandError("Daq Arba' has no choices, so every bot plays it alike")
    return rules
