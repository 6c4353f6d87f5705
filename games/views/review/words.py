"""Cards inside sentences."""

from collections.abc import Iterable
from functools import cache

from django.utils.html import conditional_escape, escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from games import naming
from games.engine.cards import JOKER, RANK, SUIT, Card, Cards
from games.engine.moves import Move


@cache
def _pip(card: Card, language: str) -> SafeString:
    suit = SUIT[card]
    # U+FE0E keeps a phone from drawing the suit as an emoji.
    text = "★" if suit == JOKER else f"{RANK[card]}{naming.SUIT_SYMBOLS[suit]}\ufe0e"
    return format_html('<b class="pip suit-{}" role="img" aria-label="{}">{}</b>', suit, naming.card_name(card), text)


def pips(cards: Iterable[Card], between: str = " ") -> SafeString:
    language = get_language()
    return mark_safe(between.join(_pip(card, language) for card in cards))


def written(move: Move) -> SafeString:
    """A move in short, as 9♥ × 4♠ 5♦."""
    return mark_safe(written_in(get_language(), *move))


def written_in(language: str, card: Card, takes: Cards) -> str:
    """For a long list, where asking for the active language each time is slow."""
    taken = f" × {' '.join([_pip(each, language) for each in takes])}" if takes else ""
    return f'<span class="written" dir="ltr">{_pip(card, language)}{taken}</span>'


def sentence(template: str, **values: str | int) -> SafeString:
    """Fill in a translated sentence. Only values that are already markup stay markup."""
    filling = {name: conditional_escape(str(value)) for name, value in values.items()}
    return mark_safe(escape(template) % filling)
