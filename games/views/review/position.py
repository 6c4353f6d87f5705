"""All that is shown of one position: the table, and what is said of the move that led to it."""

from typing import Any

from games.engine.moves import Move
from games.services.review.results import Results

from . import commentary, sheets
from .board import board_at, draw_board
from .findings import lesson_at
from .subject import Subject
from .trying import Attempt


def position_context(
    subject: Subject, ply: int, graded: Results | None, attempt: Attempt | None = None
) -> dict[str, Any]:
    lesson = lesson_at(subject, graded, ply) if graded and not attempt else None
    lit: Move | None = attempt.move if attempt else lesson.remark.grade.better if lesson and lesson.remark else None
    board = board_at(subject, ply, lit, trying=bool(attempt))
    return {
        "subject": subject,
        "ply": ply,
        "previous_ply": max(0, ply - 1),
        "next_ply": min(subject.last_ply, ply + 1),
        "told": commentary.move_told(subject, ply),
        "sheet": sheets.sheet_at(subject, ply),
        "attempt": attempt,
        "lesson": lesson,
        "board": draw_board(subject, board),
        "notes": list(commentary.notes(subject, board.game)),
    }
