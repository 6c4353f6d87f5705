"""Finds a request's real client. Forwarded headers count only when a trusted proxy sent them."""

from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from typing import Any

Scope = dict[str, Any]


class RealClient:
    """Sets the client's address and the scheme. `tls` means that a proxy serves the site over https."""

    def __init__(self, application: Any, trusted: Sequence[IPv4Network | IPv6Network], tls: bool) -> None:
        self._application, self._trusted, self._tls = application, trusted, tls

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        secure = self._tls
        if scope.get("client") and self._trusts(_address(scope["client"][0])):
            # Each proxy appends its client's address. Entries before the last untrusted address can be forged.
            for hop in map(_address, reversed(_listed(scope, b"x-forwarded-for"))):
                if hop:
                    scope = {**scope, "client": [str(hop), 0]}
                if not self._trusts(hop):
                    break
            if schemes := _listed(scope, b"x-forwarded-proto"):
                secure = schemes[-1].lower() in ("https", "wss")
        if secure:
            scope = {**scope, "scheme": "https" if scope["type"] == "http" else "wss"}
        await self._application(scope, receive, send)

    def _trusts(self, address: IPv4Address | IPv6Address | None) -> bool:
        return address is not None and any(address in network for network in self._trusted)


def _listed(scope: Scope, name: bytes) -> list[str]:
    values = (value.decode("latin-1") for key, value in scope["headers"] if key == name)
    return [item.strip() for value in values for item in value.split(",")]


def _address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
