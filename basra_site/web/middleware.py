"""Headers and redirects that htmx and the sockets need."""

from urllib.parse import urlsplit

from csp.constants import SELF
from csp.decorators import csp_update
from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import resolve_url
from django.utils.cache import add_never_cache_headers, patch_vary_headers
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails


def wants_fragment(request: HttpRequest) -> bool:
    """Whether htmx asked for part of a page. When it restores history it needs the whole page."""
    htmx = HtmxDetails(request)
    return bool(htmx) and not htmx.history_restore_request


class SocketPolicyMiddleware(MiddlewareMixin):
    """Names the sockets' origin in the content security policy, because to Safari 15 'self' does not cover it."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        host = request.get_host()
        # A policy has no way to write an IPv6 address.
        if not host.startswith("["):
            csp_update({"connect-src": [SELF, f"ws://{host}", f"wss://{host}"]})(lambda _: response)(request)
        return response


class WholePageMiddleware(MiddlewareMixin):
    """Keeps htmx fragments from ever standing in for a whole page."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        patch_vary_headers(response, ["HX-Request"])
        htmx = HtmxDetails(request)
        if not htmx:
            return response
        if response.status_code in (301, 302, 303):
            location = response["Location"]
            if urlsplit(location).path == resolve_url(settings.LOGIN_URL):
                # Come back to the page the player was on, not to the fragment's address.
                location = redirect_to_login(htmx.current_url_abs_path or "/")["Location"]
            redirect = HttpResponseClientRedirect(location)
            redirect.cookies = response.cookies
            response = redirect
        add_never_cache_headers(response)
        return response
