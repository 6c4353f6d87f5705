"""How features take part in the core's pages."""

from collections import ChainMap
from collections.abc import Callable, Mapping
from typing import Any

from django import template
from django.http import HttpRequest, HttpResponse
from django.templatetags.static import static
from django.utils.deprecation import MiddlewareMixin
from django.utils.html import format_html
from django.utils.safestring import SafeString

from basra_site.web.hooks import Question
from games.feature import installed

register = template.Library()

# Variables for every template. A value that costs something should be a function, which runs if it is used.
page_context = Question[HttpRequest, Mapping[str, Any]]()
# Asked before each view. The first answer is sent in its place.
page_requested = Question[HttpRequest, HttpResponse]()


def fill(name: str, draw: Callable[[str], str]) -> SafeString:
    """Every feature's part for this slot. `draw` renders a template."""
    return SafeString("".join([_part(one.parts[name], draw) for one in installed if name in one.parts]).strip())


def _part(path: str, draw: Callable[[str], str]) -> str:
    if path.endswith(".css"):
        return format_html('<link rel="stylesheet" href="{}">', static(path))
    return draw(path)


@register.simple_tag(takes_context=True)
def slot(context: template.Context, name: str) -> SafeString:
    def draw(path: str) -> str:
        assert context.template is not None
        with context.push():
            return context.template.engine.get_template(path).render(context)

    return fill(name, draw)


def context(request: HttpRequest) -> dict[str, Any]:
    page = request.resolver_match.view_name if request.resolver_match else ""
    tab = next((feature.tabs[page] for feature in installed if page in feature.tabs), "")
    return {"current_tab": tab, **ChainMap(*map(dict, page_context.ask(request)))}


class PageRequestedMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        return next(iter(page_requested.ask(request)), None)
