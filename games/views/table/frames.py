"""What the sockets send: HTML for htmx to swap in by id."""

from django.utils import translation
from django.utils.html import format_html

from games import naming
from games.engine.errors import BasraError
from games.services.matches.table import Table, TableInfo

from .drawing import draw_table
from .people import name_of
from .phrases import PHRASES


def table_frame(table: Table, user_id: int | None, language: str) -> str:
    with translation.override(language):
        return draw_table(table, user_id)


def toast(reason: BasraError) -> str:
    return format_html('<p class="toast">{}</p>', naming.error_text(reason))


def notice_frame(reason: BasraError, language: str) -> str:
    with translation.override(language):
        return format_html('<div id="notice" hx-swap-oob="innerHTML">{}</div>', toast(reason))


def phrase_frame(info: TableInfo, seat: int, phrase: str, language: str) -> str:
    sitter = info.seats[seat]
    with translation.override(language):
        return format_html(
            '<div id="phrases" hx-swap-oob="beforeend"><p class="bubble" data-from="{}">'
            '<span class="visually-hidden"><bdi>{}</bdi>: </span>{}</p></div>',
            seat,
            name_of(info, sitter) if sitter else "",
            PHRASES[phrase],
        )


def heartbeat_frame(ply: int) -> str:
    return f'<i data-heartbeat="{ply}"></i>'
