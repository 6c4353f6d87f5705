"""The rule sets, as frozen data.

Stored matches replay under these values for ever. To change how a preset plays, raise RULES_VERSION and keep
the old values in PRESETS_BY_VERSION.
"""

from dataclasses import dataclass, fields, replace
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


@dataclass(frozen=True, slots=True)
class Preset:
    """A value: two presets with equal fields are the same rules."""

    # A preset made with `replace` keeps the name of the stock one that it is based on.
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

    @property
    def changes(self) -> dict[str, object]:
        """The fields that differ from the stock preset of this name."""
        stock = PRESETS[self.name]
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return {name: value for name, value in values.items() if value != getattr(stock, name)}

    def __hash__(self) -> int:
        # The bots' caches hash a preset in their inner loops, where hashing every field would be slow.
        return hash(self.name)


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
PRESETS_BY_VERSION = {RULES_VERSION: PRESETS}
