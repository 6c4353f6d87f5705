"""Draws a tournament's board once for everyone who watches it, in parts that a socket can send alone."""

import zlib
from collections import defaultdict
from collections.abc import Hashable, Sequence
from datetime import datetime
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from basra_site.web.large_parts import LargePart
from basra_site.web.watched import Reading, Watched, piece
from games.extension import macros
from games.features.tournaments.formats.state import Format
from games.features.tournaments.models import Stage, Tournament
from games.features.tournaments.round_names import round_name

from .board import Board, Line, Podium, Row
from .bracket import Vacancy, trees_of
from .cross_table import Cell, cells_of

# Every change has a version, so this is only for names that were changed behind the server's back.
KEPT_SECONDS = 60
# The sizes of field that the printed sheet has a layout for.
SHEET_SIZES = (8, 16, 32, 64)


class Stand(NamedTuple):
    """Where a tournament stands. When any of this changes, so does the frame around the parts."""

    code: str
    name: str
    format: str
    real_cards: bool
    status: str
    round: int
    rounds: int
    entrants: int
    round_is_over: bool
    next_round_is_set: bool
    takes_results: bool
    starts_at: datetime | None
    podium: Podium


class Facts(NamedTuple):
    version: int
    stand: Stand
    played: list[list[Row]]
    standings: list[Line]
    cells: dict[int, tuple[Cell, ...]]
    knocked_out: set[int]
    # For each player, what their own buttons follow from. Their page must ask again when it changes.
    own: dict[int, list[object]]


class Drawing(NamedTuple):
    version: str
    whole: LargePart
    # Each pairing, empty place in a bracket and line of the standings, by its element's id.
    parts: dict[str, SafeString]


def _read(tournament: Tournament) -> Facts:
    board = Board(tournament)
    played = board.played_rounds
    stand = Stand(
        *(tournament.code, tournament.title, tournament.format, tournament.real_cards, tournament.status),
        *(tournament.round, tournament.rounds, len(board.standings)),
        round_is_over=all(row.how for rows in played[-1:] for row in rows),
        takes_results=tournament.takes_results,
        next_round_is_set=bool(tournament.next_round_at),
        starts_at=tournament.starts_at,
        podium=board.podium,
    )
    tables = {side: row.code for rows in played for row in rows if row.is_live for side in row.entrants}
    latest = {
        one: side.score for rows in played for row in rows for one, side in zip(row.entrants, row.sides, strict=True)
    }
    knocked_out = {one for one, score in latest.items() if score == 0 and tournament.format == Format.KNOCKOUT}
    own: dict[int, list[object]] = defaultdict(list)
    columns = ("pk", "user", "partner", "complete", "withdrawn", "removed", "user__username", "partner__username")
    for entry in tournament.entrants.order_by("pk").values_list(*columns):
        for user_id in filter(None, entry[1:3]):
            own[user_id].append((entry, tables.get(entry[0]), entry[0] in knocked_out))
    return Facts(tournament.version, stand, played, board.standings, cells_of(board), knocked_out, dict(own))


_tournaments = Watched(_read, KEPT_SECONDS)


def reading_of(tournament: Tournament) -> Reading[Facts]:
    return _tournaments.reading(tournament, tournament.code, tournament.version)


def draw_board(facts: Facts, organises: bool) -> Drawing:
    stand, lines = facts.stand, _lines(facts)
    parts = dict(lines)
    deciding_in = stand.code if organises and stand.takes_results else ""

    def drawn(places: Sequence[Row | Vacancy]) -> SafeString:
        pieces = dict(
            (f"pairing-{place.id}", _draw("pairing", place, stand.real_cards, deciding_in))
            if isinstance(place, Row)
            else (place.id, _draw("vacancy", place))
            for place in places
        )
        parts.update(pieces)
        return SafeString("".join(pieces.values()))

    context: dict[str, object] = {
        "tournament": stand,
        "podium": [(place, [(_draw("named", name), faces) for name, faces in some]) for place, some in stand.podium],
        "lines": SafeString("".join(lines.values())),
        "opponents": range(1, len(facts.cells) + 1),
        "size": next((size for size in SHEET_SIZES if stand.entrants <= size), SHEET_SIZES[-1]),
    }
    if stand.format == Format.KNOCKOUT and stand.round:
        gone = {line.entrant for line in facts.standings if line.is_withdrawn or line.is_disqualified}
        context["trees"] = [
            (tree.name, [(column.round, column.name, drawn(column.places)) for column in tree.columns])
            for tree in trees_of(facts.played, stand.rounds, gone)
        ]
    else:
        context["rounds"] = [(round_name(number), drawn(rows)) for number, rows in enumerate(facts.played, 1)]
    whole = LargePart(render_to_string("tournaments/board.html", context))
    return Drawing(f"{facts.version}-{zlib.crc32(whole.plain):x}", whole, parts)


def _lines(facts: Facts) -> dict[str, SafeString]:
    """The entrants until it starts, and then the standings. A knockout has no scores, and places only at its end."""
    stand = facts.stand
    has_scores = stand.format != Format.KNOCKOUT
    if stand.round and not has_scores and stand.status != Stage.FINISHED:
        return {}
    return {
        f"standing-{number}": _draw("standing", number, line, facts.cells.get(line.entrant, ()), has_scores)
        if stand.round
        else _draw("entrant", number, line)
        for number, line in enumerate(facts.standings, 1)
    }


@piece
def _draw(macro: str, *facts: Hashable) -> SafeString:
    return SafeString(getattr(macros("tournaments/pieces", get_language()), macro)(*facts).strip())
