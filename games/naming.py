"""What players call the engine's codes, in the active language."""

import unicodedata
from functools import cache

from django.utils.translation import get_language, gettext, gettext_lazy, ngettext, pgettext_lazy

from basra_site.web.too_many import try_again_in
from games.engine.cards import JOKER, RANK, Card, Cards
from games.engine.errors import BasraError
from games.engine.own_rules import Value, changes_of, may_change, parts_of
from games.engine.presets import Preset
from games.engine.rules import Rules
from games.engine.scoring import Item

PRESET_NAMES = {
    "classic": pgettext_lazy("preset", "Classic"),
    "count": pgettext_lazy("preset", "Count"),
    "tally": pgettext_lazy("preset", "Tally"),
    "halves": pgettext_lazy("preset", "Halves"),
    "egyptian": pgettext_lazy("preset", "Egyptian"),
    "yemeni": pgettext_lazy("preset", "Yemeni"),
    "jordanian": pgettext_lazy("preset", "Jordanian"),
    "lebanese": pgettext_lazy("preset", "Lebanese"),
    "palestinian": pgettext_lazy("preset", "Palestinian"),
    "daq-arba": pgettext_lazy("preset", "Daq Arba'"),
}

PRESET_SUMMARIES = {
    "classic": gettext_lazy("A basra scores 10, and a jack on a lone jack 20. Taking the most cards scores 30."),
    "count": gettext_lazy("Every card you take scores 1, and a basra adds 9."),
    "tally": gettext_lazy("Every capture scores 10, or 20 with a jack, however many cards it takes."),
    "halves": gettext_lazy("Every card scores 5, or 10 when a jack takes it."),
    "egyptian": gettext_lazy("The 7♦, the komi, sweeps like a jack. A tie for most cards carries the 30 over."),
    "yemeni": gettext_lazy("Like Egyptian, with more ways for the komi to make a basra, and 20 for jack on jack."),
    "jordanian": gettext_lazy("Like Egyptian, but a basra scores twice the card that made it."),
    "lebanese": gettext_lazy("Six cards in hand. A basra takes just one card, or two with one just laid."),
    "palestinian": gettext_lazy("No queens or kings. A basra scores twice its card. The most cards score 3."),
    "daq-arba": gettext_lazy("Pure luck: flip onto one pile, and an ace makes the next player pay four."),
}

LEVEL_NAMES = {
    "easy": pgettext_lazy("bot level", "Easy"),
    "medium": pgettext_lazy("bot level", "Medium"),
    "hard": pgettext_lazy("bot level", "Hard"),
    "expert": pgettext_lazy("bot level", "Expert"),
}

REGULAR_NAMES = {
    "mishmish": pgettext_lazy("regular", "Mishmish"),
    "zizi": pgettext_lazy("regular", "Madame Zizi"),
    "abusamir": pgettext_lazy("regular", "Abu Samir"),
    "hamada": pgettext_lazy("regular", "Usta Hamada"),
    "salma": pgettext_lazy("regular", "Teta Salma"),
    "nidal": pgettext_lazy("regular", "Nidal"),
    "fathy": pgettext_lazy("regular", "Am Fathy"),
    "nawal": pgettext_lazy("regular", "Abla Nawal"),
    "sayed": pgettext_lazy("regular", "Maallem Sayed"),
}

POOL_NAMES = {
    "duel": pgettext_lazy("pool", "Duel"),
    "partners": pgettext_lazy("pool", "Partners"),
    "table": pgettext_lazy("pool", "Table"),
    "house": pgettext_lazy("pool", "Regulars"),
}

_TWO_NAMES = {"2S": gettext_lazy("Two of spades"), "2C": gettext_lazy("Two of clubs")}
_ITEM_NAMES = {
    Item.BASRAS: gettext_lazy("Basras"),
    Item.ACES: gettext_lazy("Aces"),
    Item.JACKS: gettext_lazy("Jacks"),
    Item.TEN: gettext_lazy("Ten of diamonds"),
    Item.MOST_CARDS: gettext_lazy("Most cards"),
    Item.CARDS: gettext_lazy("Cards"),
    Item.CAPTURES: gettext_lazy("Captures"),
    Item.JACK_CAPTURES: gettext_lazy("Captures with a jack"),
    Item.JOKER_CAPTURES: gettext_lazy("Captures with a joker"),
    Item.JACK_CARDS: gettext_lazy("Cards taken with a jack"),
    Item.JOKER_CARDS: gettext_lazy("Cards taken with a joker"),
}

_RANK_NAMES = {
    "A": pgettext_lazy("rank", "ace"),
    "J": pgettext_lazy("rank", "jack"),
    "Q": pgettext_lazy("rank", "queen"),
    "K": pgettext_lazy("rank", "king"),
}
SUIT_SYMBOLS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
_SUIT_NAMES = {
    "S": pgettext_lazy("suit", "spades"),
    "H": pgettext_lazy("suit", "hearts"),
    "D": pgettext_lazy("suit", "diamonds"),
    "C": pgettext_lazy("suit", "clubs"),
}

# By key and value. None stands for any other number.
_OWN_RULES = {
    ("hand", None): gettext_lazy("%(n)s cards in a hand"),
    ("komi", "none"): gettext_lazy("No komi"),
    ("komi", "egyptian"): gettext_lazy("Egyptian komi"),
    ("komi", "yemeni"): gettext_lazy("Yemeni komi"),
    ("basra", "doubled"): gettext_lazy("A basra scores twice its card"),
    ("basra", None): gettext_lazy("A basra scores %(n)s"),
    ("jack_basra", 0): gettext_lazy("Jack on jack is no basra"),
    ("jack_basra", None): gettext_lazy("Jack on jack scores %(n)s"),
    ("two", "2S"): gettext_lazy("The two of spades scores"),
    ("two", "2C"): gettext_lazy("The two of clubs scores"),
    ("most_cards", 0): gettext_lazy("Nothing for most cards"),
    ("most_cards", None): gettext_lazy("Most cards scores %(n)s"),
    ("carried", True): gettext_lazy("A tie for most cards is carried over"),
    ("carried", False): gettext_lazy("A tie for most cards is not carried over"),
}


def card_name(card: Card) -> str:
    return _card_name(card, get_language())


@cache
def _card_name(card: Card, language: str) -> str:
    rank = RANK[card]
    if rank == JOKER:
        return gettext("joker")
    return gettext("%(rank)s of %(suit)s") % {
        "rank": _RANK_NAMES.get(rank, rank),
        "suit": _SUIT_NAMES[card[-1]],
    }


def item_name(item: Item, preset: Preset) -> str:
    """A row of the score sheet."""
    return str(_TWO_NAMES[preset.two] if item is Item.TWO and preset.two else _ITEM_NAMES[item])


def card_names(cards: Cards) -> str:
    language = get_language()
    return gettext(", ").join([_card_name(card, language) for card in cards])


def bot_name(level: str) -> str:
    """It says that this is a bot. Where a mark beside the name does that, use `REGULAR_NAMES`."""
    if level in REGULAR_NAMES:
        return gettext("%(name)s (bot)") % {"name": REGULAR_NAMES[level]}
    return gettext("%(level)s bot") % {"level": LEVEL_NAMES[level]}


def rules_labels(rules: Rules) -> list[str]:
    """The preset, then the options that go with it, each in a few words."""
    labels = [str(PRESET_NAMES[rules.preset.name])]
    if rules.teams:
        labels.append(gettext("Two teams"))
    else:
        labels.append(ngettext("%(n)s player", "%(n)s players", rules.players) % {"n": rules.players})
    if rules.preset.is_basra:
        labels.append(gettext("To %(target)s") % {"target": rules.target} if rules.target else gettext("One round"))
    if rules.jokers:
        labels.append(ngettext("%(n)s joker", "%(n)s jokers", rules.jokers) % {"n": rules.jokers})
    if rules.preset.changes:
        labels.append(gettext("Own rules"))
    return labels


def differences(preset: Preset) -> list[str]:
    """Each of a table's own rules, in a few words."""
    return [_own_rule(key, value) for key, value in changes_of(preset).items()]


def _own_rule(key: str, value: Value) -> str:
    return str(_OWN_RULES.get((key, value)) or _OWN_RULES[key, None]) % {"n": value}


def difference_line(preset: Preset, own: Preset) -> str:
    """What someone who plays `own` needs to know of `preset`. Empty if nothing."""
    return " · ".join(differences_from(preset, own).values())


def differences_from(preset: Preset, own: Preset) -> dict[str, str]:
    """In a few words each, with what changes the play first. The keys are those of own rules, and fields of presets."""
    summary = {"scoring": str(PRESET_SUMMARIES[preset.name]).removesuffix(".")}
    if not (preset.is_basra and own.is_basra):
        return {} if preset == own else summary
    words = {}
    if preset.ranks != own.ranks:
        words["ranks"] = gettext("With queens and kings") if "K" in preset.ranks else gettext("No queens or kings")
    if bool(preset.komi) != bool(own.komi):
        words["komi"] = gettext("The 7♦ sweeps like a jack") if preset.komi else gettext("The 7♦ is a plain seven")
    if preset.restricted and not own.restricted:
        words["restricted"] = gettext("A basra takes one card, or two with one just laid")
    elif own.restricted and not preset.restricted:
        words["restricted"] = gettext("A basra may take any number of cards")
    by_points = may_change(preset)
    if preset.scoring != own.scoring:
        words |= {"scoring": gettext("Aces, jacks and the 10♦ score")} if by_points else summary
    known = parts_of(own)
    for key, value in parts_of(preset).items():
        if value != known[key] and (by_points or key not in ("two", "most_cards", "carried")):
            words.setdefault(key, _own_rule(key, value))
    if "most_cards" in words:
        # To keep the line short. The score sheet says what became of a tie.
        words.pop("carried", None)
    return words


def _isolated(value: str) -> str:
    """A code reads left to right inside Arabic. Text with Arabic in it takes the direction of its first letter."""
    has_arabic = any(unicodedata.bidirectional(letter) == "AL" for letter in value)
    return f"\u2068{value}\u2069" if has_arabic else f"\u2066{value}\u2069"


def error_text(error: BasraError) -> str:
    """The refusal as a sentence."""
    text = error.describe(gettext, _isolated)
    sentence = text[0].upper() + text[1:] + ("" if text.endswith((".", "…\u2069")) else ".")
    return f"{sentence} {try_again_in(wait)}" if (wait := getattr(error, "wait", 0)) else sentence
