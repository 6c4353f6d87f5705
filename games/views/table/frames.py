"""What a table's socket sends: HTML for htmx to swap in by id."""

from django.utils import translation

from games.services.matches.table import Table, TableInfo
from games.views.common.rendering import in_language, render_frame

from .drawing import draw_table
from .people import name_of
from .phrases import PHRASES


def table_frame(table: Table, user_id: int | None, language: str, why_no_seat: str = "") -> str:
    return in_language(language)(draw_table, table, user_id, language, why_no_seat)


def phrase_frame(info: TableInfo, seat: int, phrase: str, speech: str, language: str) -> str:
    sitter = info.seats[seat]
    with translation.override(language):
        name = name_of(info, sitter) if sitter else ""
        return render_frame("table/phrase", seat=seat, name=name, phrase=PHRASES[phrase].said_in(speech))
