"""Who is at a table, in the words of the active language."""

from django.utils.translation import gettext

from games import naming
from games.services.matches.table import Sitter, TableInfo

# Anticlockwise from the viewer.
_POSITIONS = {2: ("bottom", "top"), 3: ("bottom", "right", "left"), 4: ("bottom", "right", "top", "left")}


def position(players: int, seat: int, own: int) -> str:
    return _POSITIONS[players][(seat - own) % players]


def name_of(info: TableInfo, sitter: Sitter) -> str:
    if not sitter.bot:
        return sitter.username or gettext("Former player")
    alike = [other.index for other in info.sitters if other.bot == sitter.bot]
    return naming.bot_name(sitter.bot) + (f" {alike.index(sitter.index) + 1}" if len(alike) > 1 else "")


def names_of(info: TableInfo, sitters: list[Sitter]) -> list[str]:
    return [name_of(info, sitter) for sitter in sitters]


def sides_of(info: TableInfo) -> list[list[Sitter]]:
    rules = info.rules
    return [[info.sitter_at(seat) for seat in rules.seats_of(side)] for side in range(rules.sides)]
