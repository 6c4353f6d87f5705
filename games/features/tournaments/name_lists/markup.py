"""Takes a terminal's codes and HTML out of a list, keeping its lines and cells."""

import html
import re
from html.entities import html5

_TERMINAL_CODE = re.compile(
    r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\x1b\(B"
    # A colour whose escape character was written out, replaced or lost on the way.
    r"|(?:\^\[|ESC|[␛←\ufffd]|\\(?:e|033|x1[bB]|u001[bB]))\[[0-9;]*[mK]|\[[0-9]{1,3}(?:;[0-9]{1,3})*m(?!\])"
)
_ENTITY = re.compile(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|(\w{2,8}));")

_ROWS, _CELLS, _UNSEEN = {"tr", "li", "option"}, {"td", "th"}, {"head", "title", "style"}
_LISTS = {"table", "thead", "tbody", "tfoot", "ul", "ol", "dl", "select", "body", "html"}
_BLOCKS = {"p", "div", "dt", "dd", "pre", "hr", "caption", "section", "blockquote", *(f"h{n}" for n in range(1, 7))}
_LAYOUT = {"br", *_ROWS, *_CELLS, *_LISTS, *_BLOCKS}
_INLINE = "a b i u s em strong small mark code span font bdi sub sup label o:p col colgroup meta link input img"
# Anything else in angle brackets is left, since it may be a name.
_NAMES = "|".join(sorted({*_LAYOUT, *_UNSEEN, *_INLINE.split()}))
_TAG = re.compile(rf"<(?:(/?)({_NAMES})(?:[\s/][^<>]*)?|![^<>]*)>", re.IGNORECASE | re.ASCII)


def plain(text: str) -> str:
    """Tags are taken out only if they lay the list out or run through it. A few may be part of a name."""
    text = _TERMINAL_CODE.sub("", text)
    lines = [line for line in text.splitlines() if line.strip()]
    tagged = sum(any(closes for closes, _ in _TAG.findall(line)) for line in lines)
    if 2 * tagged > len(lines) or any(name.lower() in _LAYOUT for _, name in _TAG.findall(text)):
        text = without_tags(text)
    return _ENTITY.sub(_character, text)


def _character(entity: re.Match[str]) -> str:
    return entity[0] if entity[1] and f"{entity[1]};" not in html5 else html.unescape(entity[0])


def without_tags(text: str) -> str:
    first, *rest = _TAG.split(text)
    if not rest:
        return text
    parts, in_row, unseen = [first], False, ""
    for closes, name, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        tag = (name or "").lower()
        if unseen and not ((closes and tag == unseen) or tag == "body"):
            continue
        unseen = tag if tag in _UNSEEN and not closes else ""
        if tag in _ROWS or tag in _LISTS:
            in_row = tag in _ROWS and not closes
        if not unseen:
            # Within a row, the source's line breaks and tabs are only spaces.
            parts += [_gap(tag, bool(closes), in_row), re.sub(r"\s+", " ", after) if in_row else after]
    return "\n".join(line for line in "".join(parts).splitlines() if line.strip())


def _gap(tag: str, closes: bool, in_row: bool) -> str:
    if tag in _CELLS:
        return "" if closes else "\t"
    if tag == "li" and not closes:
        return "\n• "
    if tag in _BLOCKS and in_row:
        return " "
    return "\n" if tag in _LAYOUT else ""
