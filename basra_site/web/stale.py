"""Keeps an old form from overwriting a newer change.

`{% seen values %}` puts a stamp of the stored values in a form. Whatever saves the form passes that stamp to `check`
with the same values, read again under its lock. A request with no stamp, as from a program, is always taken.
"""

import json

from django import template
from django.utils.crypto import salted_hmac
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

FIELD = "seen"
EXPLANATION = _("This has changed since you opened the page, so nothing was saved. Open the page again.")

register = template.Library()


class StaleFormError(Exception):
    """The site answers it with status 409."""


def stamp(*values: object) -> str:
    return salted_hmac(FIELD, json.dumps(values, sort_keys=True, default=str), algorithm="sha256").hexdigest()[:20]


def is_stale(seen: str | None, *values: object) -> bool:
    return bool(seen) and seen != stamp(*values)


def check(seen: str | None, *values: object) -> None:
    if is_stale(seen, *values):
        raise StaleFormError


@register.simple_tag(takes_context=True, name="seen")
def field_for(context: template.Context, *values: object) -> str:
    """A form that is drawn again with what it sent keeps its stamp, since those values are no newer."""
    sent = context["request"].POST.get(FIELD)
    return format_html('<input type="hidden" name="{}" value="{}">', FIELD, sent or stamp(*values))
