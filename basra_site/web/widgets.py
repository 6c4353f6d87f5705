"""Draws the fields of every form, the admin's included."""

from typing import Any

from django.forms.renderers import DjangoTemplates
from django.http import HttpRequest


class Renderer(DjangoTemplates):
    """Leaves out `maxlength`, at which a browser cuts a paste without a word. The form refuses it and says why."""

    def render(self, template_name: str, context: dict[str, Any], request: HttpRequest | None = None) -> str:
        if widget := context.get("widget"):
            widget["attrs"].pop("maxlength", None)
        return super().render(template_name, context, request)
