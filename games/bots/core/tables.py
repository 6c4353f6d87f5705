"""A table's rules as the core reads them, with its working space for floors and options."""

from hashlib import blake2b

from games.bots.kinds import JACK_KIND, JOKER_KIND, KIND_COUNT, kinds_of
from games.engine.presets import Komi
from games.engine.rules import Rules
from games.engine.scoring import capture_lines

from .compiling import Record, layout
from .keys import VALUES

MOST_SEATS, LARGEST_HAND, LARGEST_DECK = 4, 6, 55
MOST_FLOORS, FLOOR_SLOTS = 1 << 16, 1 << 18
# Far more than one card has on any floor that play can reach, and than all the hands of a search have.
MOST_CAPTURES, MOST_OPTIONS = 1024, 1 << 15

# Roughly, between bots: the points of all sides in a round, and the spread of a lead apart from most cards.
# The networks know a preset by its place here.
ROUND_SHAPES = {
    "classic": (54, 13),
    "count": (61, 16),
    "tally": (225, 45),
    "halves": (355, 80),
    "egyptian": (57, 15),
    "yemeni": (56, 15),
    "jordanian": (59, 18),
    "lebanese": (23, 11),
    "palestinian": (32, 17),
}
PRESET_NAMES = tuple(ROUND_SHAPES)

# One way to play one kind on one floor. `worth` ranks options by immediate gain, and the habits know one by `style`.
OPTION = layout(after="i8", worth="f8", points="i2", kind="i1", cards="i1", basra="i1", style="i1")
FLOOR = layout(
    key="i8",
    tag="i8",
    # Masks of the kinds that can capture, and of those that make a basra.
    taken_by="i8",
    basra_by="i8",
    # `total` is 0 unless the floor is all numerals.
    count="i2",
    total="i2",
    points="i2",
    taker_count="i2",
    # The kinds that can capture, richest first, and for each kind its number of captures and its richest option.
    takers=("i1", KIND_COUNT),
    ways=("i2", KIND_COUNT),
    best=(OPTION, KIND_COUNT),
)
TABLE = layout(
    **dict.fromkeys(("preset", "players", "sides", "seating", "hand_size", "deck", "target", "house"), "i8"),
    **dict.fromkeys(("restricted", "yemeni", "doubled", "basra", "most_cards", "points_a_card", "unit"), "i8"),
    **dict.fromkeys(("card_worth", "pace", "spread"), "f8"),
    # For each kind: its points in a pile, and what a capture made with it scores.
    **dict.fromkeys(("points_of", "for_capture", "for_card_taken", "for_basra"), ("i8", KIND_COUNT)),
    # This round's prize for most cards, and each side's cards in earlier rounds.
    stake="i8",
    banked_cards=("i8", MOST_SEATS),
    # Working space for listing captures.
    groups=("i8", 128),
    path=("i8", (32, 2)),
    afters=("i8", MOST_CAPTURES),
    # A stack, on which each step of a search lists its moves.
    options=(OPTION, MOST_OPTIONS),
    # The cache of floors. `tag` tells these rules' floors from others'.
    tag="i8",
    floors_made="i8",
    slots=("i8", FLOOR_SLOTS),
    floors=(FLOOR, MOST_FLOORS),
)


def set_rules(table: Record, rules: Rules, card_worth: float | None = None) -> None:
    preset, kinds = rules.preset, kinds_of(rules.preset)
    card_worth = card_worth or kinds.card_worth
    fields = {
        "preset": PRESET_NAMES.index(preset.name),
        "players": rules.players,
        "sides": rules.sides,
        "seating": rules.players - 2 + rules.teams,
        "deck": kinds.key(rules.fresh_deck()),
        "target": rules.target,
        "yemeni": preset.komi is Komi.YEMENI,
        "stake": preset.most_cards,
        "points_a_card": kinds.points_a_card,
        "unit": kinds.unit,
        "card_worth": card_worth,
        "points_of": kinds.points,
        "tag": int.from_bytes(blake2b(f"{preset}|{rules.jokers}|{card_worth}".encode(), digest_size=7).digest()),
    }
    for name, value in fields.items():
        table[name] = value
    for name in ("hand_size", "house", "restricted", "doubled", "basra", "most_cards"):
        table[name] = getattr(preset, name)
    table["pace"], table["spread"] = ROUND_SHAPES[preset.name]

    for_capture, for_card_taken, for_basra = table["for_capture"], table["for_card_taken"], table["for_basra"]
    for kind, cards in enumerate(kinds.cards):
        if cards:
            one, two = (
                sum(line.points for line in capture_lines(preset, cards[0], takes, 0))
                for takes in (("5S",), ("5S", "5H"))
            )
            for_capture[kind], for_card_taken[kind] = 2 * one - two, two - one
            for_basra[kind] = 2 * (VALUES[kind] or 10) if preset.doubled else preset.basra
    for_basra[JACK_KIND], for_basra[JOKER_KIND] = preset.jack_basra, preset.joker_basra
