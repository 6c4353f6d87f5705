"""The scale on which the networks count points."""

from games.engine.presets import Preset, Scoring

_UNITS = {Scoring.TALLY: 30, Scoring.HALVES: 50}


def points_unit(preset: Preset) -> int:
    """The points that the network counts as 1."""
    return _UNITS.get(preset.scoring, 10)
