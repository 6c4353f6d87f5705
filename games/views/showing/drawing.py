"""Lays a `Picture` out as SVG. Flat colours keep its PNG small.

Distances across are from the edge at which reading starts, so Arabic gets the mirror image. Cards are not mirrored.
"""

from collections.abc import Sequence

from accounts.avatars import AVATARS, TINTS
from games.bots.regulars import REGULARS
from games.engine.cards import JOKER, SUIT, Card

from . import artwork
from .lettering import Line, reads_from_right, shape
from .picture import Face, Picture, Shown, Side

# Of the file. Most of a picture's cost is compressing its pixels, so 1200 across would take over 100 ms.
PIXELS = (880, 462)
# Of the layout.
WIDTH, HEIGHT = 1200, 630
_BAR, _MARGIN, _GAP = 84, 36, 16
# The sides' rows, and beside them the stage with the title and the cards.
_ROW_WIDTH, _STAGE_MIDDLE, _STAGE_WIDTH, _CARDS_MIDDLE = 610, 923, 480, 408
_MOST_TAKEN = 8


def draw(picture: Picture) -> str:
    canvas = _Canvas(picture.is_rtl)
    _draw_room(canvas, picture)
    count = len(picture.sides)
    height = (HEIGHT - _BAR - 2 * _MARGIN - (count - 1) * _GAP) / count
    for index, side in enumerate(picture.sides):
        _draw_side(canvas, side, _BAR + _MARGIN + index * (height + _GAP), height, picture.has_trophy)
    _draw_stage(canvas, picture)
    return canvas.svg()


def _colour(name: str) -> str:
    return artwork.colour("base", f"--{name}:")


class _Canvas:
    def __init__(self, is_rtl: bool) -> None:
        self.is_rtl = is_rtl
        self._definitions: dict[str, str] = {}
        self._parts: list[str] = []

    def svg(self) -> str:
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{PIXELS[0]}" height="{PIXELS[1]}" '
            f'viewBox="0 0 {WIDTH} {HEIGHT}">'
            f"<defs>{''.join(self._definitions.values())}</defs>{''.join(self._parts)}</svg>"
        )

    def put(self, markup: str, x: float, y: float, transform: str = "") -> None:
        """The markup is drawn about its own origin."""
        left = WIDTH - x if self.is_rtl else x
        self._parts.append(f'<g transform="translate({left:.1f} {y:.1f}) {transform}">{markup}</g>')

    def art(self, file: str, name: str, width: float, height: float = 0, colour: str = "#000") -> str:
        self._definitions |= artwork.definitions(file, name)
        return f'<use href="#{artwork.id_in(file, name)}" {_box(width, height or width)} color="{colour}"/>'

    def write(self, line: Line, x: float, y: float, size: float, colour: str, room: float, anchor: float = 0) -> None:
        """`y` is its middle. `anchor` is how much of it lies before `x`. It shrinks to fit its room."""
        size = min(size, room / max(line.width, 0.01))
        middle = x + (0.5 - anchor) * line.width * size
        self.put(f'<g fill="{colour}">{_centred(line)}</g>', middle, y, f"scale({size:.2f})")


def _centred(line: Line) -> str:
    return f'<g transform="translate({-line.width / 2:.3f} 0.33)">{line.markup}</g>'


def _box(width: float, height: float) -> str:
    return f'x="{-width / 2:.1f}" y="{-height / 2:.1f}" width="{width:.1f}" height="{height:.1f}"'


def _draw_room(canvas: _Canvas, picture: Picture) -> None:
    canvas.put(f'<rect {_box(WIDTH, HEIGHT)} fill="{_colour("felt")}"/>', WIDTH / 2, HEIGHT / 2)
    # The eight-pointed star that is woven into the table's felt.
    squares = "".join(f"<rect {_box(size, size)}/>" for size in (216, 200))
    star = f'<g fill="none" stroke="{_colour("brass")}" stroke-opacity="0.16" stroke-width="3">{squares}</g>'
    for turn in (0, 45):
        canvas.put(star, _STAGE_MIDDLE, _CARDS_MIDDLE, f"rotate({turn})")
    canvas.put(f'<rect {_box(WIDTH, _BAR)} fill="{_colour("walnut")}"/>', WIDTH / 2, _BAR / 2)
    canvas.put(f'<rect {_box(WIDTH, 4)} fill="{_colour("brass")}"/>', WIDTH / 2, _BAR)
    canvas.put(canvas.art("icons/logo", "whole", 56), _MARGIN + 28, 41)
    canvas.write(shape(picture.brand), _MARGIN + 72, 40, 42, _colour("cream"), 200)
    canvas.write(shape(picture.labels, canvas.is_rtl), WIDTH - _MARGIN, 41, 26, _colour("line"), 820, anchor=1)


def _draw_side(canvas: _Canvas, side: Side, top: float, height: float, has_trophy: bool) -> None:
    middle, is_team, is_tall = top + height / 2, len(side.faces) > 1, height > 200
    paper, ink, quiet = map(_colour, ("cream", "text", "muted") if side.is_lit else ("felt-deep", "cream", "line"))
    edge = f'stroke="{_colour("brass")}" stroke-width="6"' if side.is_lit else ""
    canvas.put(f'<rect {_box(_ROW_WIDTH, height)} rx="24" fill="{paper}" {edge}/>', _MARGIN + _ROW_WIDTH / 2, middle)
    size = 92 if is_team else min(height - 24, 152)
    start, end = _MARGIN + 20 + size + 18, _MARGIN + _ROW_WIDTH - 26.0
    if side.points is not None:
        points, figure = shape(str(side.points)), 92 if is_tall else 68
        canvas.write(points, end, middle, figure, _colour("felt" if side.is_lit else "cream"), 140, anchor=1)
        # A team's note is under its points.
        end -= 20 + (140 if is_team and side.note else min(points.width * figure, 140))
    has_note_below = bool(side.note) and not is_team
    for index, face in enumerate(side.faces):
        y = middle + (index - (len(side.faces) - 1) / 2) * (size + 10)
        _draw_face(canvas, face, _MARGIN + 20 + size / 2, y, size)
        letters: float = 44 if is_tall and not is_team else 34
        lines = _wrapped(face.name, (end - start) / letters)
        letters = min(letters * (1 if len(lines) == 1 else 0.72), *((end - start) / line.width for line in lines))
        step, note_step = letters * 1.3, 38 if is_tall else 28
        first = y - ((len(lines) - 1) * step + has_note_below * note_step) / 2
        for number, line in enumerate(lines):
            canvas.write(line, start, first + number * step, letters, ink, end - start)
        if has_note_below:
            below = first + (len(lines) - 0.5) * step + note_step / 2
            canvas.write(shape(side.note, canvas.is_rtl), start, below, note_step * 0.72, quiet, end - start)
    if side.note and is_team:
        canvas.write(shape(side.note, canvas.is_rtl), _MARGIN + _ROW_WIDTH - 26, middle + 68, 22, quiet, 140, anchor=1)
    if side.is_lit and has_trophy:
        medal = f'<circle r="27" fill="{_colour("brass")}"/>' + canvas.art("icons/ui", "trophy", 32, colour=ink)
        canvas.put(medal, _MARGIN + 12, top + 10)


def _wrapped(name: str, room: float) -> list[Line]:
    """On two lines if it would shrink by much on one. Both keep the direction of the whole name."""
    whole, is_rtl = shape(name), reads_from_right(name)
    if whole.width <= room * 1.35:
        return [whole]
    half = len(name) // 2
    breaks = [at + 1 for at, letter in enumerate(name[:-1]) if letter in " _-" and abs(at - half) <= half * 0.7]
    if not breaks and whole.width <= room * 2:
        return [whole]
    at = min(breaks, key=lambda at: abs(at - half), default=half)
    return [shape(name[:at].rstrip(), is_rtl), shape(name[at:], is_rtl)]


def _draw_face(canvas: _Canvas, face: Face, x: float, y: float, size: float) -> None:
    """As `games.portraits` and the class `portrait` have it."""
    ink, art, mark = _colour("text"), "", ""
    tint = artwork.colour("components", f".tint-{face.user_id % TINTS} ") if face.initial else _colour("line")
    if face.bot in REGULARS:
        art = canvas.art(f"regulars/{face.bot}", "whole", size)
        badge = f'<rect {_box(size * 0.3, size * 0.3)} rx="{size * 0.09}" fill="{_colour("cream")}" stroke="{ink}"/>'
        robot = canvas.art("icons/ui", "bot", size * 0.24, colour=ink)
        mark = f'<g transform="translate({size * 0.38} {size * 0.36})">{badge}{robot}</g>'
    elif face.bot:
        tint = artwork.colour("components", ".portrait.is-bot ")
        art = canvas.art("icons/ui", "bot", size * 0.64, colour=ink)
    elif face.avatar in AVATARS:
        art = canvas.art("icons/avatars", face.avatar, size, colour=ink)
    clip = f"face-{y:.0f}"
    disc = f'<circle r="{size / 2}" fill="{tint}"/>'
    canvas.put(f'<clipPath id="{clip}">{disc}</clipPath>{disc}<g clip-path="url(#{clip})">{art}</g>{mark}', x, y)
    if face.initial and not art:
        canvas.write(shape(face.initial), x, y, size * 0.48, ink, size * 0.8, anchor=0.5)


def _draw_stage(canvas: _Canvas, picture: Picture) -> None:
    def centred(text: str, y: float, size: float, colour: str, is_rtl: bool | None = None) -> None:
        canvas.write(shape(text, is_rtl), _STAGE_MIDDLE, y, size, _colour(colour), _STAGE_WIDTH, anchor=0.5)

    names = picture.names
    centred(picture.title, {0: 176, 1: 148}.get(len(names), 134), 54 if len(names) > 1 else 66, "brass", canvas.is_rtl)
    for index, name in enumerate(names):
        centred(name, *((220, 38) if len(names) == 1 else (196 + index * 40, 30)), "cream")
    canvas.put(_cards(canvas, picture.shown), _STAGE_MIDDLE, _CARDS_MIDDLE)
    centred(picture.shown.caption, 580, 30, "cream", canvas.is_rtl)


def _cards(canvas: _Canvas, shown: Shown) -> str:
    if shown.played is None:
        return _fan(canvas, shown.cards or (None,) * 3)
    if not shown.cards:
        return _card(canvas, shown.played, 176, "rotate(-5)", is_lit=True)
    taken, more = shown.cards[-_MOST_TAKEN:], len(shown.cards) - _MOST_TAKEN
    half = (len(taken) + 1) // 2
    rows = [taken] if len(taken) <= 3 else [taken[:half], taken[half:]]
    width = 132 if len(rows) == 1 else 92
    step = width * 0.52
    start = -(200 + width + step * (len(rows[0]) - 1)) / 2
    markup = _card(canvas, shown.played, 168, f"translate({start + 84} 0) rotate(-7)", is_lit=True)
    for number, row in enumerate(rows):
        y = (number - (len(rows) - 1) / 2) * 138
        for index, card in enumerate(row):
            markup += _card(canvas, card, width, f"translate({start + 200 + width / 2 + index * step} {y})")
    if more > 0:
        count = shape(f"+{more}")
        figure = f'<g fill="{_colour("text")}" transform="scale(26)">{_centred(count)}</g>'
        markup += f'<g transform="translate({-start - 8} 124)"><circle r="30" fill="{_colour("brass")}"/>{figure}</g>'
    return markup


def _fan(canvas: _Canvas, cards: Sequence[Card | None]) -> str:
    turns = [(index - (len(cards) - 1) / 2) * 10 for index in range(len(cards))]
    return "".join(
        _card(canvas, card, 156, f"translate(0 -6) rotate({turn} 0 380)")
        for card, turn in zip(cards, turns, strict=True)
    )


def _card(canvas: _Canvas, card: Card | None, width: float, transform: str, is_lit: bool = False) -> str:
    """None is a card's back."""
    suit = card and SUIT[card]
    ink = artwork.colour("cards", f".suit-{suit}" if suit in ("H", "D", JOKER) else ".face ")
    outline = f'<rect {_box(width, width * 1.4)} rx="{width * 0.08}"'
    under = f'{outline} transform="translate(-2 4)" fill-opacity="0.25"/>'
    if is_lit:
        under = f'{outline} stroke="{_colour("brass")}" stroke-width="12"/>'
    face = canvas.art("cards/faces", f"c{card}" if card else "back", width, width * 1.4, ink)
    return f'<g transform="{transform}">{under}{face}</g>'
