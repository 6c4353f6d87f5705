"""Takes off what surrounds a name in a list: numbers, bullets, emoji, emphasis, contact details and who has paid."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

# No name is this long, so the patterns that could be slow on a longer text are not tried.
LONGEST_TIDIED = 300

_KEYCAP = re.compile("(?:[0-9]\ufe0f?\u20e3|🔟){1,3}|[①-⒛⓪-⓿❶-➓]")
_BULLETS = r"\-‐‑–—−ـ*•·∙‣⁃◦>»«→←⇒⇐▪▫◻◼◽◾"
_BULLET = re.compile(rf"(?:[{_BULLETS}]|[+#.o] |\[[ xX]?\]| )+")
_NUMBER = re.compile(r"[(\[#]?(\d{1,3}) ?[.)(\]\-‐‑–—−ـ_:/\\|=*٫]+(?!\d+\b(?! ?[^\W\d])) ?|#(\d{1,3}) ")
_BARE_NUMBER = re.compile(r"(\d{1,3})(?:st |nd |rd |th | |$|(?=[^\W\d]))")
_LAST_NUMBER = re.compile(r" (?:[-–—] ?|[.(])(\d{1,3})\)?$")
_LETTER = re.compile(r"\(?([a-zA-Z]{1,4}|[ء-ي]ـ?) ?[.)\-–] ?")
_LETTERINGS = (["a", "b", "c"], ["i", "ii", "iii"], ["أ", "ب", "ج"], ["ا", "ب", "ج"], ["أ", "ب", "ت"])
_PHONE = re.compile(r"[ :\-–(]*\+?\d(?:[ \-()]{0,2}\d){7,14}\)?")
_EMAIL = re.compile(r"(?<= )[<(]?[\w.+-]+@[\w-]+(?:\.[\w-]+)+[>)]?")
_PAYMENT = re.compile(
    r"(?<=\w) ?(?:\(|\[| [-–—] ?)(?:paid|unpaid|not paid|not yet|دفع|دفعت|مدفوع|لم يدفع|لم تدفع|تم الدفع)[)\]]?$",
    re.IGNORECASE,
)
_EMPHASIS = re.compile(r"(?<![^ ])([*_~`]{1,3})([^*_~`]+)\1(?![^ :])")
_MENTION = re.compile(r"(?<![^ ])[@~] ?(?=[^\W\d][\w .'’+-]*$)")
_QUOTED = re.compile(r"[\"“”«]([^\"“”«»]*)[\"“”»]")


class Item(NamedTuple):
    text: str
    is_marked: bool = False
    number: int | None = None


def visible(line: str) -> str:
    """Without direction marks, and with plain spaces. Tabs stay, since they part cells."""
    line = _KEYCAP.sub(_as_number, line)
    return "".join(c if c.isprintable() or c == "\t" else " " if c.isspace() else "" for c in line)


def _as_number(keycaps: re.Match[str]) -> str:
    plain = unicodedata.normalize("NFKC", keycaps[0].replace("🔟", "10"))
    return f"{''.join(filter(str.isdecimal, plain)) or int(unicodedata.numeric(plain[0]))}. "


def has_letters(text: str) -> bool:
    return any(c.isalpha() and c != "ـ" for c in text)


def _is_emoji(character: str) -> bool:
    return unicodedata.category(character) in ("So", "Me") or character in "\ufe0e\ufe0f🏻🏼🏽🏾🏿‼⁉↔⤴⤵"


def tidy(text: str) -> str:
    text = " ".join("".join(" " if _is_emoji(c) else c for c in text).split())
    if len(text) > LONGEST_TIDIED:
        return text
    if has_letters(text):
        text = _PHONE.sub(" ", text)
    if "@" in text:
        text = _EMAIL.sub("", text).rstrip(" -–—")
    text = _PAYMENT.sub("", text.strip())
    text = " ".join(_MENTION.sub("", _EMPHASIS.sub(r"\2", text)).split()).strip(" ,،;؛")
    return quoted[1].strip() if (quoted := _QUOTED.fullmatch(text)) else text


def items_of(lines: Sequence[str]) -> list[Item]:
    """A mark that could be part of a name, as in 7 Up or A. Hassan, is taken off only if it runs through the list."""
    firsts = Counter(line.strip()[:1] for line in lines)
    bullets = {first for first, count in firsts.items() if first and _is_emoji(first) and 2 * count > len(lines)}
    items = [_item_of(line, line.strip()[:1] in bullets) for line in lines]
    for pattern in (_BARE_NUMBER.match, _LAST_NUMBER.search):
        found = [None if one.number is not None else pattern(one.text[:LONGEST_TIDIED]) for one in items]
        numbered = sum(bool(mark) or one.number is not None for mark, one in zip(found, items, strict=True))
        is_numbering = numbered > 1 and 2 * numbered > len(items) and any(has_letters(one.text) for one in items)
        # At the end of a line that is numbered already, it tells two people apart.
        if is_numbering and (pattern == _BARE_NUMBER.match or all(one.number is None for one in items)):
            items = [_without(mark, one, int(mark[1])) if mark else one for mark, one in zip(found, items, strict=True)]
    found = [_LETTER.match(one.text) for one in items]
    letters = [mark[1].lower() for mark in found if mark][:3]
    if len(letters) > 1 and any(letters == order[: len(letters)] for order in _LETTERINGS):
        items = [_without(mark, one, None) if mark else one for mark, one in zip(found, items, strict=True)]
    return items


def _without(mark: re.Match[str], item: Item, number: int | None) -> Item:
    return Item(tidy(item.text[: mark.start()] + item.text[mark.end() :]), True, number)


def _item_of(line: str, is_marked: bool) -> Item:
    text, number = tidy(line), None
    if bullet := _BULLET.match(text):
        text, is_marked = text[bullet.end() :], True
    if numbered := _NUMBER.match(text):
        text, is_marked, number = text[numbered.end() :], True, int(numbered[1] or numbered[2])
    return Item(tidy(text.strip(" -–—•")), is_marked, number)
