"""The names and addresses under which the site is served. A request's `Host` goes into links, so no other is believed.

`ALLOWED_HOSTS` cannot name a network. Without `BASRA_PUBLIC_URL` it holds "*", which here means the local network.
"""

import logging
import socket
from functools import cache
from ipaddress import ip_address, ip_network

import ifaddr
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port, validate_host
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext

logger = logging.getLogger(__name__)

# Any address in these, since a virtual machine or a container is reached at the address of its host.
_PRIVATE = "127.0.0.0/8 10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 169.254.0.0/16 0.0.0.0 :: ::1 fc00::/7 fe80::/10"
_LOCAL_NETWORKS = [ip_network(network) for network in _PRIVATE.split()]
# What home routers add to a machine's name. Nobody can register these.
_HOME_DOMAINS = ("lan", "home", "home.arpa", "internal", "localdomain")


def own_addresses() -> list[str]:
    """Those at which others on the network can reach this machine."""
    return [address for address in _adapters_addresses() if ":" not in address and not address.startswith("127.")]


def _adapters_addresses() -> list[str]:
    found = (address.ip for adapter in ifaddr.get_adapters() for address in adapter.ips)
    return [address if isinstance(address, str) else address[0] for address in found]


def is_own_host(host: str) -> bool:
    domain = split_domain_port(host)[0]
    named = [pattern for pattern in settings.ALLOWED_HOSTS if pattern != "*"]
    return validate_host(domain, named) or ("*" in settings.ALLOWED_HOSTS and _is_local(domain))


def _is_local(domain: str) -> bool:
    try:
        address = ip_address(domain.strip("[]"))
    except ValueError:
        full_name = socket.gethostname().lower()
        name = full_name.partition(".")[0]
        at_home = [f"{name}.{home}" for home in _HOME_DOMAINS]
        return validate_host(domain, [".localhost", ".local", full_name, name, *at_home])
    return any(address in network for network in _LOCAL_NETWORKS) or str(address) in _adapters_addresses()


class OwnHostMiddleware(MiddlewareMixin):
    """Goes before anything that reads the host."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if is_own_host(request.META.get("HTTP_HOST") or request.META["SERVER_NAME"]):
            return None
        _tell_the_operator()
        words = gettext(
            "This site is not served under this name. If you run it, set BASRA_PUBLIC_URL to the address that players"
            " open."
        )
        return HttpResponse(words + "\n", status=400, content_type="text/plain; charset=utf-8")


@cache
def _tell_the_operator() -> None:
    """Once, since scanners try names all day."""
    logger.warning("A request for another host was refused. If players use that name, set BASRA_PUBLIC_URL to it.")
