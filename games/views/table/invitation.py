"""A table's link, and what is shown with it: its QR code, and its preview in a chat."""

from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.models import User
from basra_site.web.addresses import public_address
from games.services.matches.table import TableInfo
from games.views.common.qr import qr_response

from .finding import match_id_or_404


def invitation_context(request: HttpRequest, info: TableInfo) -> dict[str, Any]:
    link = public_address(request, request.path)
    host = User.objects.filter(pk=info.host_id).first() if info.host_id else None
    return {
        "link": link,
        "link_is_local": _is_loopback(urlsplit(link).hostname or ""),
        "host": host,
        # A chat app asks for the page in no language, and whoever gets the link probably shares the host's.
        "preview_language": (host and host.language) or get_language(),
    }


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


@require_safe
@cache_control(private=True, max_age=3600)
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    match_id_or_404(code)
    return qr_response(request, reverse("table", args=[code]))
