"""The small frames that any socket may send."""

from django.utils import translation

from games import naming
from games.engine.errors import BasraError

from .rendering import render_frame


def toast(reason: BasraError) -> str:
    return render_frame("toast", text=naming.error_text(reason), stays=False)


def notice_frame(reason: BasraError, language: str, *, stays: bool = False, is_aside: bool = False) -> str:
    """One that `stays` is shown until it is tapped. One that `is_aside` is no answer to a move."""
    with translation.override(language):
        return render_frame("notice", text=naming.error_text(reason), stays=stays, is_aside=is_aside)


def heartbeat_frame(ply: int) -> str:
    return render_frame("heartbeat", ply=ply)
