"""The part of a page's head that search engines read."""

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from accounts.languages import language_in_address
from games.feature import public_pages
from games.views.about.search_engines import addresses_of

register = template.Library()

DESCRIPTION = '<meta name="description" content="{}">'


@register.simple_tag(takes_context=True)
def for_search_engines(context: template.Context) -> SafeString:
    request = context.get("request")
    route = request.resolver_match.url_name if request and request.resolver_match else ""
    if not request or not (description := public_pages().get(route)):
        return format_html(DESCRIPTION, _("Play Basra online with friends or bots. Free, with no adverts."))
    addresses = addresses_of(request, route)
    return format_html(
        DESCRIPTION + '<link rel="canonical" href="{}">{}',
        description,
        addresses[language_in_address(request) or "x-default"],
        format_html_join("", '<link rel="alternate" hreflang="{}" href="{}">', addresses.items()),
    )
