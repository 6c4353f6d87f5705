"""The rule sets, as frozen data.

Stored matches replay under these values for ever. To change how a preset plays, raise RULES_VERSION and keep
the old values for the matches that name the old version.
"""

from dataclasses import dataclass, replace
from enum import StrEnum

from .cards import RANKS, Card

RULES_VERSION = 1


class Family(StrEnum):
    BASRA = "basra"
    DAQ_ARBA = "daq-arba"


class Komi(StrEnum):
    EGYPTIAN = "egyptian"
    YEMENI = "yemeni"


class Scoring(StrEnum):
    POINTS = "points"
    COUNT = "count"
    TALLY = "tally"
    HALVES = "halves"


@dataclass(frozen=True, slots=True, eq=False)
class Preset:
    name: str
    family: Family = Family.BASRA
    # House presets may add jokers, and separate equal points by cards instead of playing on.
    house: bool = False
    ranks: tuple[str, ...] = RANKS
    hand_size: int = 4
    komi: Komi | None = None
    basra: int = 10
    doubled: bool = False
    restricted: bool = False
    jack_basra: int = 0
    joker_basra: int = 30
    scoring: Scoring = Scoring.POINTS
    two: Card | None = None
    most_cards: int = 0
    carried: bool = False
    usual_target: int = 0
    usual_jokers: int = 0
    seatings: tuple[int, ...] = (2, 3, 4)

    @property
    def is_basra(self) -> bool:
        return self.family is Family.BASRA

    @property
    def joker_counts(self) -> tuple[int, ...]:
        return (0, 2, 3) if self.house else (0,)

    def __reduce__(self) -> tuple[object, ...]:
        # Presets compare by identity, so one sent to a worker process must arrive as that process's own.
        return _named, (self.name,)


def _named(name: str) -> Preset:
    return PRESETS[name]


_EGYPTIAN = Preset("egyptian", komi=Komi.EGYPTIAN, two="2C", most_cards=30, carried=True, usual_target=101)

PRESETS = {
    preset.name: preset
    for preset in (
        Preset("classic", house=True, jack_basra=20, two="2S", most_cards=30, usual_target=101),
        Preset("count", house=True, basra=9, jack_basra=9, joker_basra=9, scoring=Scoring.COUNT),
        Preset("tally", house=True, jack_basra=20, scoring=Scoring.TALLY),
        Preset("halves", house=True, jack_basra=20, scoring=Scoring.HALVES),
        _EGYPTIAN,
        replace(_EGYPTIAN, name="yemeni", komi=Komi.YEMENI, jack_basra=20),
        replace(_EGYPTIAN, name="jordanian", doubled=True),
        Preset(
            "lebanese",
            hand_size=6,
            restricted=True,
            jack_basra=10,
            two="2C",
            most_cards=3,
            usual_target=101,
            seatings=(2, 4),
        ),
        Preset("palestinian", ranks=RANKS[:11], doubled=True, two="2C", most_cards=3, usual_target=101),
        Preset("daq-arba", family=Family.DAQ_ARBA, house=True, usual_jokers=3),
    )
}
DEFAULT_PRESET = PRESETS["classic"]
