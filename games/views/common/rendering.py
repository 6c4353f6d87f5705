"""Renders frames, the HTML that sockets send, from the Jinja templates in templates/frames/.

A frame is drawn for every viewer on every move, and Django's own templates are too slow for that.
"""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from typing import Any

from django.template import engines
from django.template.defaultfilters import floatformat
from django.urls import reverse
from django.utils import translation
from django.utils.safestring import SafeString
from jinja2 import Environment, StrictUndefined, Template
from jinja2.ext import Extension

from games.templatetags import basra as tags


class _Unindent(Extension):
    """Indentation would be a third of every frame."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return "\n".join(line.lstrip() for line in source.splitlines())


def environment(**options: Any) -> Environment:
    """Named in the settings. A misspelt variable is an error, not a blank."""
    jinja = Environment(**options | {"undefined": StrictUndefined}, extensions=["jinja2.ext.i18n", _Unindent])
    jinja.install_gettext_translations(translation, newstyle=True)  # type: ignore[attr-defined]
    jinja.filters.update(tags.register.filters, floatformat=floatformat)
    jinja.globals.update(icon=tags.icon, card_back=tags.card_back, url=lambda name, *args: reverse(name, args=args))
    return jinja


@cache
def _template(name: str) -> Template:
    template: Template = engines["frames"].env.get_template(f"{name}.jinja")  # type: ignore[attr-defined]
    return template


def render(name: str, /, **values: Any) -> SafeString:
    """In the active language."""
    return SafeString(_template(name).render(values).strip())


@cache
def macro_cache(language: str) -> Callable[..., str]:
    """Gives `cached(macro, *arguments)`, for use while this language is active. Keep the arguments to a few
    thousand combinations, or the cache will only churn."""

    @lru_cache(maxsize=4096)
    def cached(macro: Callable[..., str], *arguments: Hashable) -> str:
        return macro(*arguments).strip()

    return cached
