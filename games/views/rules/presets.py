"""The rules page's table of presets and its scoring cards, read from the engine's data."""

from typing import NamedTuple

from django.utils.translation import gettext, pgettext, pgettext_lazy

from games.engine.cards import SUIT, Cards, fresh_deck
from games.engine.presets import PRESETS, Komi, Preset, Scoring
from games.engine.scoring import Item, card_line
from games.naming import PRESET_NAMES, SUIT_SYMBOLS, item_name

NOTHING = "—"
COLUMNS = (
    pgettext_lazy("preset table", "Players"),
    pgettext_lazy("preset table", "Deck"),
    pgettext_lazy("preset table", "Hand"),
    pgettext_lazy("preset table", "Komi"),
    pgettext_lazy("preset table", "Basra"),
    pgettext_lazy("preset table", "Jack on jack"),
    pgettext_lazy("preset table", "Scores by"),
    pgettext_lazy("preset table", "Card worth 2 points"),
    pgettext_lazy("preset table", "Most cards"),
    pgettext_lazy("preset table", "Usual target"),
)
_KOMIS = {Komi.EGYPTIAN: pgettext_lazy("komi", "Egyptian"), Komi.YEMENI: pgettext_lazy("komi", "Yemeni")}


class ScoringCards(NamedTuple):
    name: str
    cards: Cards
    each: int


def rows() -> list[tuple[Preset, list[tuple[str, str]]]]:
    """Each Basra preset, with a heading and a value for every column."""
    return [
        (preset, list(zip(map(str, COLUMNS), map(str, _cells(preset)), strict=True)))
        for preset in PRESETS.values()
        if preset.is_basra
    ]


def _cells(preset: Preset) -> list[object]:
    comma, by_points = gettext(", "), preset.scoring is Scoring.POINTS
    return [
        comma.join(map(str, preset.seatings)),
        comma.join(str(len(fresh_deck(preset.ranks, jokers))) for jokers in preset.joker_counts),
        preset.hand_size,
        _KOMIS[preset.komi] if preset.komi else NOTHING,
        _basra(preset),
        preset.jack_basra or NOTHING,
        pgettext("scores by", "Points") if by_points else PRESET_NAMES[preset.scoring],
        f"2{SUIT_SYMBOLS[SUIT[preset.two]]}" if preset.two else NOTHING,
        gettext("%(points)s, carried") % {"points": preset.most_cards}
        if preset.carried
        else preset.most_cards or NOTHING,
        preset.usual_target or gettext("One round"),
    ]


def _basra(preset: Preset) -> object:
    if preset.doubled:
        return pgettext("basra", "Doubled")
    return gettext("%(points)s, restricted") % {"points": preset.basra} if preset.restricted else preset.basra


def scoring_cards(preset: Preset) -> list[ScoringCards]:
    """The cards that score in a pile under these rules, the cheapest first."""
    found: dict[tuple[Item, int], Cards] = {}
    for card in fresh_deck():
        if line := card_line(preset, card):
            found[line.item, line.points] = (*found.get((line.item, line.points), ()), card)
    kinds = (ScoringCards(item_name(item, preset), cards, each) for (item, each), cards in found.items())
    return sorted(kinds, key=lambda kind: kind.each)
