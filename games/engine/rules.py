"""A preset with one table's options."""

from collections.abc import Mapping
from dataclasses import dataclass

from .cards import Cards, fresh_deck
from .errors import N_, RulesError
from .own_rules import with_changes
from .presets import DEFAULT_PRESET, PRESETS, Preset
from .text import excerpt, tidy

HIGHEST_TARGET = 10_000
USUAL_TARGETS = (0, 101, 121, 151)


def preset_named(name: str) -> Preset:
    """The preset of this name, in any case; "Daq Arba'" is `daq-arba`."""
    key = "-".join(tidy(name).lower().split()).rstrip("'’")
    if key not in PRESETS:
        raise RulesError(
            N_("there is no preset “%(name)s”; the presets are %(names)s"),
            name=excerpt(name),
            names=", ".join(PRESETS),
        )
    return PRESETS[key]


@dataclass(frozen=True, slots=True)
class Rules:
    preset: Preset
    players: int
    teams: bool
    jokers: int
    target: int

    @classmethod
    def of(
        cls,
        preset: str = DEFAULT_PRESET.name,
        players: int = 2,
        teams: bool = False,
        jokers: int | None = None,
        target: int | None = None,
        changes: Mapping[str, object] | None = None,
    ) -> "Rules":
        """Rules from names and numbers; jokers and target default to what is usual for the preset."""
        chosen = with_changes(preset_named(preset), changes or {})
        return cls(
            chosen,
            players,
            teams,
            chosen.usual_jokers if jokers is None else jokers,
            chosen.usual_target if target is None else target,
        )

    def __post_init__(self) -> None:
        preset = self.preset
        if self.players not in preset.seatings:
            raise RulesError(
                N_("the number of players under these rules is one of %(allowed)s"),
                allowed=", ".join(map(str, preset.seatings)),
            )
        if self.jokers not in preset.joker_counts:
            raise RulesError(
                N_("a deck has 0, 2 or 3 jokers") if preset.house else N_("only the house rules have jokers")
            )
        if not preset.is_basra and (self.teams or self.target):
            raise RulesError(N_("Daq Arba' is one round, with no teams and no target"))
        if self.teams and self.players != 4:
            raise RulesError(N_("two teams need four players"))
        if not 0 <= self.target <= HIGHEST_TARGET:
            raise RulesError(N_("the target is from 0 (one round) to %(most)s"), most=HIGHEST_TARGET)

    @property
    def are_own(self) -> bool:
        """Whether the table has changed the preset, or plays to a target of its own."""
        return self.target not in USUAL_TARGETS or bool(self.preset.changes)

    @property
    def sides(self) -> int:
        return 2 if self.teams else self.players

    def side_of(self, seat: int) -> int:
        return seat % self.sides

    def seats_of(self, side: int) -> range:
        return range(side, self.players, self.sides)

    def fresh_deck(self) -> Cards:
        return fresh_deck(self.preset.ranks, self.jokers)
