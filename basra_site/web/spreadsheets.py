"""CSV files in which text stays text when a spreadsheet opens them."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from django.utils.http import content_disposition_header

# Without it, Excel reads Arabic in a legacy encoding.
BYTE_ORDER_MARK = "\ufeff"

_FORMULA = r"[\s\"]*[=+\-@＝＋－＠]"
# Where the list separator is a semicolon, Excel ignores these quotes and starts a new cell or row inside the text.
_BREAK_BEFORE_FORMULA = re.compile(rf"[;\r\n](?=;*{_FORMULA})")
# Words that a spreadsheet takes as part of a number, a date or a time.
_NOT_TEXT = re.compile(
    r"jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?"
    r"|dec(ember)?|(?<=\d)\s*[ap]m?|(?<=\d)[et](?=[-+\d])"
    r"|يناير|فبراير|مارس|[أا]بريل|مايو|يونيو|يوليو|[أا]غسطس|سبتمبر|[أا]كتوبر|نوفمبر|ديسمبر",
    re.IGNORECASE,
)


def headers(filename: str) -> dict[str, str]:
    disposition = content_disposition_header(as_attachment=True, filename=filename)
    return {"Content-Type": "text/csv; charset=utf-8", "Content-Disposition": disposition or ""}


def lines(rows: Iterable[Sequence[object]]) -> str:
    """Each `str` is guarded as text. Numbers and times are written as they are, and None as an empty cell."""
    written = io.StringIO()
    csv.writer(written).writerows([_guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return written.getvalue()


def _guarded(text: str) -> str:
    text = _BREAK_BEFORE_FORMULA.sub(lambda found: "," if found[0] == ";" else " ", text)
    return f"'{text}" if re.match(_FORMULA, text) or _reads_as_a_value(text.strip()) else text


def _reads_as_a_value(text: str) -> bool:
    """As 007, 1e5, 3/4, May 5 and TRUE do."""
    has_words = any(letter.isalpha() for letter in _NOT_TEXT.sub("", text))
    return text.lower() in ("true", "false") or (any(map(str.isdecimal, text)) and not has_words)
