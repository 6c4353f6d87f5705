"""`{% bundled %}`, inside which a page names its stylesheets and modules with ordinary tags."""

import re
from functools import cache, lru_cache

from django import template
from django.conf import settings
from django.template.base import Parser, Token
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join

from . import scripts, sources, styles

register = template.Library()


@cache
def _source_tag() -> re.Pattern[str]:
    root = re.escape(settings.STATIC_URL)
    libraries = "|".join(map(re.escape, scripts.LIBRARIES))
    return re.compile(
        rf'<(?:link rel="stylesheet" href="{root}(css/[^"]+)">'
        rf'|script (?:type="module" src="{root}(js/[^"]+)"|src="{root}(?:{libraries})" defer)></script>)\s*'
    )


@lru_cache(maxsize=512)
def _bundle_tags(named: tuple[tuple[str, str], ...]) -> str:
    sheets = [sheet for sheet, _ in named if sheet]
    modules = [module for _, module in named if module]
    if missing := {*sheets, *modules} - {*sources.names(".css"), *sources.names(".js")}:
        raise sources.SourceError(f"there is no static file {min(missing)}")
    apart = sorted({scripts.bundle_of(module) for module in modules} - {scripts.NAME})
    return format_html(
        '<link rel="stylesheet" href="{}">\n{}<script defer src="{}" data-run="{}"></script>',
        static(styles.name_of(sheets)),
        format_html_join("", '<script defer src="{}"></script>\n', ([static(name)] for name in apart)),
        static(scripts.NAME),
        " ".join(modules),
    )


class BundledNode(template.Node):
    def __init__(self, nodelist: template.NodeList) -> None:
        self.nodelist = nodelist

    def render(self, context: template.Context) -> str:
        html = self.nodelist.render(context)
        if settings.DEBUG:
            return html
        return _bundle_tags(tuple(_source_tag().findall(html))) + _source_tag().sub("", html)


@register.simple_tag
def early_script() -> str:
    if settings.DEBUG:
        return ""
    return format_html('<script src="{}" data-run="{}"></script>', static(scripts.EARLY_NAME), scripts.EARLY_MODULES[0])


@register.tag
def bundled(parser: Parser, token: Token) -> BundledNode:
    """Puts the bundles in place of the files named inside it. With BASRA_DEBUG it leaves the sources."""
    nodelist = parser.parse(("endbundled",))
    parser.delete_first_token()
    return BundledNode(nodelist)
