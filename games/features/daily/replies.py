"""The bot's replies. The first that it makes to a line of play is stored, and stands whatever it would choose later."""

import hashlib
from collections.abc import Sequence

from .models import Board, Reply


def settle(board_id: int, line: Sequence[str], chosen: str) -> str:
    """The reply to these moves, which is the chosen one if nobody has played them before."""
    digest = hashlib.sha256(",".join(line).encode()).hexdigest()[:32]
    return Reply.objects.get_or_create(board_id=board_id, line=digest, defaults={"move": chosen})[0].move


def correction(board: Board, moves: Sequence[str]) -> list[str] | None:
    """If a whole round has a reply other than the stored one: its moves up to there, and then the stored one."""
    for ply in range(1 - board.seat, len(moves), 2):
        if (reply := settle(board.pk, moves[:ply], moves[ply])) != moves[ply]:
            return [*moves[:ply], reply]
    return None
