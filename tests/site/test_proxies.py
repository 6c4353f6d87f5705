import asyncio
from ipaddress import ip_network

import pytest

from basra_site.server.proxies import RealClient

OURS = [ip_network("127.0.0.1"), ip_network("10.0.0.0/8")]


def seen(peer, forwarded_for, proto="https", trusted=OURS, tls=False):
    scopes = []

    async def application(scope, receive, send):
        scopes.append(scope)

    headers = [(b"x-forwarded-for", forwarded_for.encode()), (b"x-forwarded-proto", proto.encode())]
    scope = {"type": "http", "scheme": "http", "client": [peer, 1234], "headers": headers}
    asyncio.run(RealClient(application, trusted, tls)(scope, None, None))
    return scopes[0]["client"][0], scopes[0]["scheme"]


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "client"),
    [
        ("127.0.0.1", "203.0.113.5", "203.0.113.5"),
        ("::ffff:127.0.0.1", "2001:db8::1", "2001:db8::1"),
        ("127.0.0.1", "198.51.100.9, 203.0.113.5", "203.0.113.5"),
        ("127.0.0.1", "198.51.100.9, 203.0.113.5, 10.1.2.3", "203.0.113.5"),
        ("127.0.0.1", "198.51.100.9, nonsense", "127.0.0.1"),
        ("127.0.0.1", "", "127.0.0.1"),
    ],
)
def test_the_client_is_the_last_address_that_is_not_a_proxy_of_ours(peer, forwarded_for, client):
    assert seen(peer, forwarded_for) == (client, "https")


def test_forwarded_headers_mean_nothing_from_a_stranger_or_when_no_proxy_is_named():
    assert seen("203.0.113.5", "198.51.100.9") == ("203.0.113.5", "http")
    assert seen("127.0.0.1", "198.51.100.9", trusted=[]) == ("127.0.0.1", "http")


def test_with_an_https_address_a_request_is_secure_unless_our_proxy_says_not():
    assert seen("127.0.0.1", "", "http", trusted=[], tls=True)[1] == "https"
    assert seen("127.0.0.1", "", "http", tls=True)[1] == "http"
