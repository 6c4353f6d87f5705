"""Renders frames, the HTML that sockets send, from the Jinja templates in templates/frames/.

A frame is drawn for every viewer on every move, and Django's own templates are too slow for that: the outermost alone
would take 79 µs, not 4, and add over 10% to a move. Without drawing cards and other pieces once, a move costs 36% more.
A context for each language, with the cached buttons of `table/playing.py`, brings its two frames from 257 µs to 220.
"""

import contextvars
import threading
from collections.abc import Callable, Hashable, Iterable
from functools import cache, lru_cache
from typing import Any

from django.template import engines
from django.template.defaultfilters import floatformat
from django.urls import reverse
from django.utils import translation
from django.utils.safestring import SafeString
from jinja2 import Environment, StrictUndefined, Template, pass_context
from jinja2.ext import Extension
from jinja2.runtime import Context

from games.templatetags import basra as tags

from .escaping import Compiler
from .slots import fill


class _Unindent(Extension):
    """Indentation would be a third of every frame."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return "\n".join(line.lstrip() for line in source.splitlines())


@pass_context
def _slot(context: Context, name: str) -> SafeString:
    return fill(name, lambda path: context.environment.get_template(path).render(context.get_all()))


def environment(**options: Any) -> Environment:
    """Named in the settings. A misspelt variable is an error, not a blank."""
    options.update(undefined=StrictUndefined, autoescape=True)
    jinja = Environment(**options, extensions=["jinja2.ext.i18n", _Unindent])
    jinja.code_generator_class = Compiler
    jinja.install_gettext_translations(translation, newstyle=True)  # type: ignore[attr-defined]
    jinja.filters.update(tags.register.filters, floatformat=floatformat)
    jinja.globals.update(slot=_slot, shared_address=tags.shared_address)
    jinja.globals.update(icon=tags.icon, card_back=tags.card_back, url=lambda name, *args: reverse(name, args=args))
    return jinja


def in_language(language: str) -> Callable[..., str]:
    """Calls a function with this language active, more cheaply than `translation.override`. Calls cannot nest."""
    return _context_for(language, threading.get_ident()).run


@lru_cache
def _context_for(language: str, _thread: int) -> contextvars.Context:
    """Django keeps the active language in a context variable, for the thread that set it."""
    context = contextvars.copy_context()
    context.run(translation.activate, language)
    return context


@cache
def _template(name: str) -> Template:
    template: Template = engines["frames"].env.get_template(f"{name}.jinja")  # type: ignore[attr-defined]
    return template


def render_frame(name: str, /, **values: Any) -> SafeString:
    """In the active language."""
    return SafeString(_template(name).render(values).strip())


@cache
def macros(name: str, language: str) -> Any:
    """A template's macros. Calling one costs a fraction of `render_frame`, so the path of a move uses these.

    The language must be active. The template's top-level `set`s run once for each language.
    """
    return _template(name).make_module()


@lru_cache(maxsize=4096)
def cached(macro: Callable[..., str], *arguments: Hashable) -> str:
    """Call one of `macros` once for these arguments. They should have few combinations, or the cache will churn."""
    return macro(*arguments).strip()


def joined(parts: Iterable[str]) -> SafeString:
    """Only for parts that are already markup."""
    return SafeString("".join(parts))
