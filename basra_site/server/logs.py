"""Log lines that are safe to paste into a bug report."""

import logging
import re
from urllib.parse import quote, unquote

from django.core.exceptions import SuspiciousOperation
from django.db import DataError, InterfaceError, OperationalError

# We log none of these ourselves. They arrive in a request's path, or in the text of an exception.
_HIDDEN = (
    (re.compile(r"((?:/|%2F)(?:reset|operator)(?:/|%2F)key(?:/|%2F))\S+", re.IGNORECASE), r"\1[hidden]"),
    (re.compile(r"(://[^/\s:@]*:)[^/\s]+@"), r"\1[hidden]@"),
    # A match's secret, a seed or a session's key.
    (re.compile(r"\b(?:[0-9a-f]{64}|[0-9a-z]{32})\b"), "[hidden]"),
    (re.compile(r"\bargon2\$\S+"), "[hidden]"),
    (re.compile(r"\b(?:(?:10|[2-9AJQK])[SHDC]|X[123])\b"), "[card]"),
)
# Logged as one line: a traceback adds nothing, and an outage or a bad client can cause thousands.
_EXPECTED = (DataError, InterfaceError, OperationalError, SuspiciousOperation)


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        if isinstance(error, _EXPECTED):
            cause = str(error).partition("\n")[0]
            brief = {"msg": f"{record.getMessage()} ({cause!r})", "args": (), "exc_info": None, "exc_text": None}
            record = logging.makeLogRecord(record.__dict__ | brief)
        return _masked(super().format(record))


def loggable_path(address: str) -> str:
    """For an access log. The query is left out: it may hold a whole link, an invitation's key or a searched name."""
    return _masked(quote(unquote(address.partition("?")[0])))


def _masked(text: str) -> str:
    for pattern, replacement in _HIDDEN:
        text = pattern.sub(replacement, text)
    return text
