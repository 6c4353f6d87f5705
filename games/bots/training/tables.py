"""A table's rules as the compiled simulator reads them, with its cache of floors."""

import numpy as np

from games.bots.features import PRESET_NAMES
from games.bots.floors import JACK_KIND, JOKER_KIND, KINDS, VALUE_OF, floors_of
from games.bots.units import points_unit
from games.engine.presets import Komi
from games.engine.rules import Rules
from games.engine.scoring import capture_lines

from .compiled import Record, layout

KIND_COUNT = len(KINDS)
# The cache is emptied between rounds once it is half full, so a floor stays in place for a whole round.
MOST_FLOORS = 1 << 18
MOST_CAPTURES = 1024

# These two mirror the classes in games/bots/floors.py. `best` has each kind's richest option, and `takers` the
# kinds that can capture, richest first.
OPTION = layout(after="i8", worth="f8", kind="i2", cards="i2", points="i2", basra="i1", style="i1")
FLOOR = layout(
    key="i8",
    count="i2",
    total="i2",
    points="i2",
    taker_count="i2",
    takers=("i1", KIND_COUNT),
    ways=("i2", KIND_COUNT),
    best=(OPTION, KIND_COUNT),
)
TABLE = layout(
    **dict.fromkeys(("preset", "players", "sides", "seating", "hand_size", "stake", "unit", "deck_size"), "i8"),
    **dict.fromkeys(("restricted", "yemeni", "points_a_card", "tag", "floor_count"), "i8"),
    # For each kind: its cards in the deck, its points in a pile, and what a capture made with it scores.
    **dict.fromkeys(("copies", "points_of", "for_capture", "for_card_taken", "for_basra"), ("i8", KIND_COUNT)),
    card_worth="f8",
    # Working space for listing captures.
    groups=("i8", 128),
    path=("i8", (32, 2)),
    afters=("i8", MOST_CAPTURES),
    # A hash table from a tagged key to its place in `floors`. 0 marks a free slot.
    slots=("i8", (2 * MOST_FLOORS, 2)),
    floors=(FLOOR, MOST_FLOORS),
)


def set_rules(table: Record, rules: Rules) -> None:
    """For a stock preset, with or without jokers."""
    preset, floors = rules.preset, floors_of(rules)
    table.preset, table.players, table.sides = PRESET_NAMES.index(preset.name), rules.players, rules.sides
    table.seating, table.hand_size = rules.players - 2 + rules.teams, preset.hand_size
    table.stake, table.unit, table.deck_size = preset.most_cards, points_unit(preset), len(rules.fresh_deck())
    table.restricted, table.yemeni = preset.restricted, preset.komi is Komi.YEMENI
    table.points_a_card, table.card_worth, table.points_of = floors.points_a_card, floors.card_worth, floors.points_of
    table.tag = (1 + 2 * int(table.preset) + (rules.jokers > 0)) << 52
    table.copies = np.bincount([floors.kind_of[card] for card in rules.fresh_deck()], minlength=KIND_COUNT)
    for_capture, for_card_taken, for_basra = table.for_capture, table.for_card_taken, table.for_basra
    for kind in floors.kinds:
        one, two = (
            sum(line.points for line in capture_lines(preset, floors.cards_of[kind][0], takes, 0))
            for takes in (("5S",), ("5S", "5H"))
        )
        for_capture[kind], for_card_taken[kind] = 2 * one - two, two - one
        for_basra[kind] = 2 * (VALUE_OF[kind] or 10) if preset.doubled else preset.basra
    for_basra[JACK_KIND], for_basra[JOKER_KIND] = preset.jack_basra, preset.joker_basra
