"""Draws a tournament's board once for everyone who watches it, in parts that a socket can send alone."""

import zlib
from collections import defaultdict
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from basra_site.web.large_parts import LargePart
from basra_site.web.watched import Reading, Watched, piece
from games.extension import render_frame
from games.features.tournaments.formats.standings import Standing
from games.features.tournaments.formats.state import Format
from games.features.tournaments.models import Stage, Tournament

from .board import Board, Row, rounds_of

# Every change has a version, so this is only for names that were changed behind the server's back.
KEPT_SECONDS = 60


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
    podium: list[tuple[int, list[tuple[str, list[str]]]]]


class Facts(NamedTuple):
    version: int
    stand: Stand
    played: list[list[Row]]
    standings: list[tuple[str, Standing, bool]]
    # For each player, what their own buttons follow from. Their page must ask again when it changes.
    own: dict[int, list[object]]


class Drawing(NamedTuple):
    version: str
    whole: LargePart
    # Each pairing and each line of the standings, by its element's id.
    parts: dict[str, SafeString]


def _read(tournament: Tournament) -> Facts:
    board = Board(tournament)
    played = board.played_rounds
    stand = Stand(
        *(tournament.code, tournament.name, tournament.format, tournament.real_cards, tournament.status),
        *(tournament.round, tournament.rounds, len(board.standings)),
        round_is_over=all(row.how for rows in played[-1:] for row in rows),
        next_round_is_set=bool(tournament.next_round_at),
        podium=board.podium,
    )
    tables = {side: row.code for rows in played for row in rows if row.is_live for side in row.entrants}
    own: dict[int, list[object]] = defaultdict(list)
    columns = ("pk", "user", "partner", "complete", "withdrawn", "removed", "user__username", "partner__username")
    for entry in tournament.entrants.order_by("pk").values_list(*columns):
        for user_id in filter(None, entry[1:3]):
            own[user_id].append((entry, tables.get(entry[0])))
    return Facts(tournament.version, stand, played, board.standings, dict(own))


_tournaments = Watched(_read, KEPT_SECONDS)


def reading_of(tournament: Tournament) -> Reading[Facts]:
    return _tournaments.reading(tournament, tournament.code, tournament.version)


def draw_board(facts: Facts, organises: bool) -> Drawing:
    stand = facts.stand
    deciding_in = stand.code if organises and stand.status != Stage.CANCELLED else ""
    pairings = {row.id: _pairing(row, stand.real_cards, deciding_in) for rows in facts.played for row in rows}
    lines = {
        f"standing-{number}": _standing(number, name, row.place, row.score, row.opponents, withdrawn)
        if stand.round
        else _entrant(number, name)
        for number, (name, row, withdrawn) in enumerate(facts.standings, 1)
        if not stand.round or stand.format != Format.KNOCKOUT
    }
    rounds = [
        (name, SafeString("".join(pairings[row.id] if row else '<li class="pairing vacant"></li>' for row in rows)))
        for name, rows in (rounds_of(facts.played, stand.format, stand.rounds) if stand.round else ())
    ]
    context = {"tournament": stand, "rounds": rounds, "lines": SafeString("".join(lines.values()))}
    whole = LargePart(render_to_string("tournaments/board.html", context))
    parts = lines | {f"pairing-{pk}": html for pk, html in pairings.items()}
    return Drawing(f"{facts.version}-{zlib.crc32(whole.plain):x}", whole, parts)


@piece
def _pairing(row: Row, real_cards: bool, deciding_in: str) -> SafeString:
    return render_frame("tournaments/row", row=row, real_cards=real_cards, deciding_in=deciding_in)


@piece
def _standing(number: int, name: str, place: int, score: float, opponents: float, withdrawn: bool) -> SafeString:
    figures = {"place": place, "score": score, "opponents": opponents}
    return render_frame("tournaments/standing", number=number, name=name, withdrawn=withdrawn, **figures)


def _entrant(number: int, name: str) -> SafeString:
    return format_html('<li id="standing-{}"><bdi>{}</bdi></li>', number, name)
