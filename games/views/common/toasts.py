"""The small frames that any socket may send."""

from django.utils import translation

from games import naming
from games.engine.errors import BasraError

from .rendering import render_frame


def toast(reason: BasraError) -> str:
    return render_frame("toast", text=naming.error_text(reason), stays=False)


def notice_frame(reason: BasraError, language: str, *, stays: bool = False) -> str:
    """One that `stays` is shown until it is tapped."""
    with translation.override(language):
        return render_frame("notice", text=naming.error_text(reason), stays=stays)


def heartbeat_frame(ply: int) -> str:
    return render_frame("heartbeat", ply=ply)
