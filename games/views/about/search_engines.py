"""What search engines are told: which pages to list, in which languages, and which to leave alone."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts.languages import in_language
from basra_site.web.addresses import public_address
from games.feature import public_pages


def addresses_of(request: HttpRequest, route: str) -> dict[str, str]:
    """By hreflang. The plain address follows the browser's language."""
    plain = public_address(request, reverse(route))
    return {code: in_language(plain, code) for code, _ in settings.LANGUAGES} | {"x-default": plain}


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    return render(request, "about/robots.txt", content_type="text/plain; charset=utf-8")


@require_safe
def sitemap(request: HttpRequest) -> HttpResponse:
    addresses = [address for route in public_pages() for address in addresses_of(request, route).values()]
    return render(request, "about/sitemap.xml", {"addresses": addresses}, content_type="application/xml")
