"""Makes up for lost events from the database."""

from .attendance import attendance
from .gate import gate
from .lobby import lobby
from .rooms import rooms


async def read_what_was_missed() -> None:
    lobby.mark_all_stale()
    await attendance.check_sessions()
    await gate.check_all()
    await rooms.catch_up()
