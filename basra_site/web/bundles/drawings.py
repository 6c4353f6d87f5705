"""The cards, icons and portraits as one drawing. So the cards have come before the first is dealt."""

import re

from django.conf import settings
from django.templatetags.static import static

from . import sources

NAME = "bundles/faces.svg"
CARDS, ICONS, AVATARS = "cards/faces.svg", "icons/ui.svg", "icons/avatars.svg"
# Added to each id, since a card and an icon may both be called "back".
_ENDINGS = {CARDS: "", ICONS: "-icon", AVATARS: "-avatar"}


def address_of(sheet: str, symbol: str) -> str:
    return f"{static(sheet)}#{symbol}" if settings.DEBUG else f"{static(NAME)}#{symbol}{_ENDINGS[sheet]}"


def build() -> str:
    return f'<svg xmlns="http://www.w3.org/2000/svg">{"".join(map(_symbols, _ENDINGS))}</svg>'


def _symbols(sheet: str) -> str:
    inside = re.sub(r"</?svg\b[^>]*>|<!--.*?-->|(?<=>)\s+(?=<)", "", sources.read(sheet), flags=re.S)
    return re.sub(r'(?: id="|href="#|url\(#)[\w-]+', rf"\g<0>{_ENDINGS[sheet]}", inside)
