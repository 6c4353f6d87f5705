"""Words as outlines of Cairo. So a picture needs no font of the system, and no name is ever part of its markup."""

import unicodedata
from functools import cache
from itertools import groupby
from typing import NamedTuple

import uharfbuzz as harfbuzz
from bidi import algorithm as bidi
from django.conf import settings

# Marks that take no room, and count as a letter of each direction.
_MARKS = ("\u200e", "\u200f")


class Line(NamedTuple):
    """It starts at x = 0 on the baseline, and its size is 1."""

    markup: str
    width: float


class _Pen:
    """HarfBuzz calls these, by the names that fontTools gave them."""

    def __init__(self) -> None:
        self.path = ""

    def _add(self, command: str, *points: tuple[float, float]) -> None:
        self.path += command + " ".join(f"{x:g} {-y:g}" for x, y in points)

    def moveTo(self, point: tuple[float, float]) -> None:
        self._add("M", point)

    def lineTo(self, point: tuple[float, float]) -> None:
        self._add("L", point)

    def qCurveTo(self, *points: tuple[float, float]) -> None:
        self._add("Q", *points)

    def curveTo(self, *points: tuple[float, float]) -> None:
        self._add("C", *points)

    def closePath(self) -> None:
        self._add("Z")


@cache
def _font() -> harfbuzz.Font:
    return harfbuzz.Font(harfbuzz.Face((settings.ASSETS_DIR / "static/fonts/cairo-extra-bold.ttf").read_bytes()))


@cache
def _outline(glyph: int) -> str:
    pen = _Pen()
    _font().draw_glyph_with_pen(glyph, pen)
    return pen.path


def _drawable(letter: str) -> str:
    """A letter that Cairo lacks loses its accents. If that does not help, a dot stands for it."""
    if _font().get_nominal_glyph(ord(letter)):
        return letter
    if unicodedata.category(letter) in ("Mn", "Cf"):
        return ""
    plain = unicodedata.normalize("NFKD", letter)
    return "·" if plain == letter else "".join(map(_drawable, plain))


def runs(text: str, is_rtl: bool | None = None) -> list[tuple[str, bool]]:
    """From left to right: each stretch of one direction as it was typed, and whether it reads from the right.

    Unless it is given, the text's own direction is that of its first letter, as in `<bdi>`.
    """
    base = bidi.get_base_level(text) if is_rtl is None else int(is_rtl)
    storage = bidi.get_empty_storage() | {"base_level": base, "base_dir": "LR"[base]}
    # This algorithm does not pair brackets, so a mark parts "(guest)" from the name before it.
    bidi.get_embedding_levels(text.replace(" (", f" {_MARKS[base]}("), storage)
    bidi.explicit_embed_and_overrides(storage)
    bidi.resolve_weak_types(storage)
    bidi.resolve_neutral_types(storage, False)
    bidi.resolve_implicit_levels(storage, False)
    found = [
        ("".join(each["ch"] for each in letters if each["ch"] not in _MARKS), level)
        for level, letters in groupby(storage["chars"], lambda each: each["level"])
    ]
    # From the deepest level to 1, whatever is that deep is turned round.
    for depth in range(max((level for _, level in found), default=0), 0, -1):
        found = _turned(found, depth)
    return [(letters, bool(level % 2)) for letters, level in found if letters]


def _turned(found: list[tuple[str, int]], depth: int) -> list[tuple[str, int]]:
    stretches = [(is_deep, list(group)) for is_deep, group in groupby(found, lambda run: run[1] >= depth)]
    return [run for is_deep, group in stretches for run in (group[::-1] if is_deep else group)]


def shape(text: str, is_rtl: bool | None = None) -> Line:
    font, x, paths = _font(), 0, []
    for letters, is_reversed in runs("".join(map(_drawable, text)), is_rtl):
        buffer = harfbuzz.Buffer()
        buffer.add_str(letters)
        buffer.direction = "rtl" if is_reversed else "ltr"
        buffer.guess_segment_properties()
        harfbuzz.shape(font, buffer)
        for glyph, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            if outline := _outline(glyph.codepoint):
                paths.append(f'<path transform="translate({x + at.x_offset} {-at.y_offset})" d="{outline}"/>')
            x += at.x_advance
    em = font.face.upem
    return Line(f'<g transform="scale({1 / em})">{"".join(paths)}</g>', x / em)


def reads_from_right(text: str) -> bool:
    return bool(bidi.get_base_level(text))
