"""The reads of every review, written by hand because the ORM takes longer to build them than the database to run them.

All the players of a match open its review in the same second.
"""

from accounts.models import User
from basra_site.web.rows import run, select
from games.models import AnalysedRound, Analysis, Match, Seat, Upload


def seats(match_id: int) -> list[Seat]:
    """In order. Of each player, only the language and what names them are loaded."""
    found = Seat.objects.raw(
        "SELECT s.*, u.username, u.guest_name, u.deleted_at, u.language"
        ' FROM games_seat s LEFT JOIN accounts_user u ON u.id = s.user_id WHERE s.match_id = %s ORDER BY s."index"',
        [match_id],
    )
    for seat in found:
        if seat.user_id:
            player = {name: vars(seat)[name] for name in ("username", "guest_name", "deleted_at", "language")}
            seat.user = User(pk=seat.user_id, **player)
    return list(found)


def moves(match_id: int) -> list[tuple[str, int, str]]:
    """Each one's text, seat and author."""
    return run("SELECT text, seat, author FROM games_move WHERE match_id = %s ORDER BY ply", match_id)


def analysis(source: Match | Upload, version: int) -> Analysis | None:
    """Its record, grades, chances and luck are large, so they are loaded only if they are used."""
    owner = "match_id" if isinstance(source, Match) else "upload_id"
    found = Analysis.objects.raw(
        "SELECT id, match_id, upload_id, version, moves, graded, luck_until, summary, due_at, failures_in_a_row"
        f" FROM games_analysis WHERE {owner} = %s AND version = %s",
        [source.pk, version],
    )
    return next(iter(found), None)


def analysed_rounds(analysis_id: int, rounds: range) -> list[AnalysedRound]:
    return select(
        AnalysedRound, "analysis_id = %s AND number >= %s AND number < %s", analysis_id, rounds.start, rounds.stop
    )
