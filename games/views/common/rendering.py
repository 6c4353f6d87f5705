"""Rendering the pieces of a table, and keeping those that recur.

A frame is drawn for every viewer on every move, and Django's templates are the slowest part of that. So a
frame is put together from small templates, and each is rendered once for the values it was given.
"""

import re
from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from html import escape
from typing import Any
from weakref import WeakKeyDictionary

from django.template import Context, Engine, Template
from django.utils.safestring import SafeString

from games.services.matches.table import TableInfo

_INDENT = re.compile(r"\n\s+")
_of_info: WeakKeyDictionary[TableInfo, dict[Hashable, Any]] = WeakKeyDictionary()


@cache
def _template(name: str) -> Template:
    return Engine.get_default().get_template(f"table/{name}.html")


def render(name: str, /, **values: Any) -> SafeString:
    # Unlocalised, since the numbers also go into attributes.
    return SafeString(_INDENT.sub("\n", _template(name).render(Context(values, use_l10n=False))).strip())


@lru_cache(maxsize=4096)
def piece(name: str, language: str, /, **values: Hashable) -> SafeString:
    """A piece that is the same at any table, given these values and the active language. Where the values have
    thousands of combinations, `fill` keeps less and misses less."""
    return render(name, **values)


@cache
def _form(name: str, language: str, blanks: tuple[str, ...]) -> str:
    return render(name, **{blank: f"{{{blank}}}" for blank in blanks})


def fill(name: str, language: str, /, **values: object) -> SafeString:
    """A piece whose values differ every time. Its template is rendered once with blanks, so it may only print a
    value or ask whether there is one."""
    given = {
        blank: value if isinstance(value, SafeString) else escape(str(value))
        for blank, value in values.items()
        if value
    }
    return SafeString(_form(name, language, tuple(given)).format_map(given))


def per_table_info(info: TableInfo, key: Hashable, make: Callable[[], Any]) -> Any:
    """Something that holds until the table's `TableInfo` is replaced, and is forgotten with it."""
    made = _of_info.setdefault(info, {})
    if key not in made:
        made[key] = make()
    return made[key]
