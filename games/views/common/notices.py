"""The small frames that any socket may send."""

from django.utils import translation

from games import naming
from games.engine.errors import BasraError

from .rendering import render


def toast(reason: BasraError) -> str:
    return render("toast", text=naming.error_text(reason), stays=False)


def notice_frame(reason: BasraError, language: str, *, stays: bool = False) -> str:
    """One that `stays` is shown until it is tapped."""
    with translation.override(language):
        return render("notice", text=naming.error_text(reason), stays=stays)


def heartbeat_frame(ply: int) -> str:
    return render("heartbeat", ply=ply)
