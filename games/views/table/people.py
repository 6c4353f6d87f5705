"""Who is at a table, in the words of the active language."""

from collections import Counter

from accounts.models import shown_name
from games import naming
from games.models import Vacated
from games.services.matches.table import Sitter, TableInfo

_SHORT_NAME = 10


def name_of(info: TableInfo, sitter: Sitter) -> str:
    if not sitter.bot:
        return shown_name(sitter.username, sitter.guest_name)
    return naming.bot_name(sitter.bot) + _bot_number(info, sitter)


def _bot_number(info: TableInfo, sitter: Sitter) -> str:
    alike = [other.index for other in info.sitters if other.bot == sitter.bot]
    return f" {alike.index(sitter.index) + 1}" if len(alike) > 1 else ""


def short_names(info: TableInfo) -> list[str]:
    """A name for each seat that fits a narrow column, and that no other seat has."""
    forms = [_short_forms(info, sitter) for sitter in info.sitters]
    offered = Counter(form for own in forms for form in set(own))
    names: list[str] = []
    for seat, own in enumerate(forms):
        name = next((form for form in own if offered[form] == 1), own[-1])
        shared = sum(other[-1] == name for other in forms) > 1
        names.append(f"{name[:6]} {seat + 1}" if shared else name)
    return names


def _short_forms(info: TableInfo, sitter: Sitter) -> list[str]:
    if sitter.bot and (number := _bot_number(info, sitter)):
        return [f"{(naming.LEVEL_NAMES | naming.REGULAR_NAMES)[sitter.bot]}{number}"]
    if sitter.bot in naming.REGULAR_NAMES:
        return [str(naming.REGULAR_NAMES[sitter.bot])]
    if sitter.guest_name:
        return [shown_name("", form) for form in _shortened(sitter.guest_name)]
    return _shortened(sitter.username) if sitter.username else [name_of(info, sitter)]


def _shortened(name: str) -> list[str]:
    """The best first. A word of three letters, such as Abu, is only a part of a name."""
    if len(name) <= _SHORT_NAME:
        return [name]
    words = name.split()
    starts = [" ".join(words[:count]) for count in (2, 1)]
    return [*(form for form in (*starts, words[-1]) if 3 < len(form) <= _SHORT_NAME), f"{name[:5]}…{name[-3:]}"]


def names_of(info: TableInfo, sitters: list[Sitter]) -> list[str]:
    return [name_of(info, sitter) for sitter in sitters]


def absentees_of(info: TableInfo, why: Vacated) -> list[str]:
    return [shown_name(one.username, one.guest_name) for one in info.absentees if one.why == why]


def sides_of(info: TableInfo) -> list[list[Sitter]]:
    rules = info.rules
    return [[info.sitter_at(seat) for seat in rules.seats_of(side)] for side in range(rules.sides)]
