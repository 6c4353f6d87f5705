"""Replaces Django's `{% csrf_token %}`, so that no form can be without the field that `web/once.py` reads."""

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html

from basra_site.web import once

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    return format_html("{}{}", CsrfTokenNode().render(context), once.field_for(context.get("user")))
