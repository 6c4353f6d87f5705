"""Rebuilds a preset from what a match stores: a version, a name, and any fields that were changed."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from .errors import N_, UnknownRulesError
from .presets import PRESETS_BY_VERSION, Komi, Preset

_SWITCH = (False, True)
_POINTS = range(101)
# The fields that a match may change, and their values. The rest of the code assumes that no others change.
CHANGEABLE: dict[str, Any] = {
    "hand_size": (4, 6),
    "komi": (None, *Komi),
    "basra": _POINTS,
    "doubled": _SWITCH,
    "jack_basra": _POINTS,
    "two": ("2S", "2C"),
    "most_cards": _POINTS,
    "carried": _SWITCH,
}


def stored_preset(version: int, name: str, changes: Mapping[str, object]) -> Preset:
    """Raises rather than guess, since playing or scoring by other rules would give a wrong result."""
    try:
        stock = PRESETS_BY_VERSION[version][name]
        # Looking each value up also turns a stored "yemeni" back into a Komi.
        values = {field: CHANGEABLE[field][CHANGEABLE[field].index(value)] for field, value in changes.items()}
    except (AttributeError, KeyError, ValueError):
        raise UnknownRulesError(
            N_("this match has rules that this site does not know (version %(version)s); the site needs an upgrade"),
            version=version,
        ) from None
    return replace(stock, **values) if values else stock
