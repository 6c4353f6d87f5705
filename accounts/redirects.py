from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme

LONGEST_ADDRESS = 2000


def stays_on_site(request: HttpRequest, address: str) -> bool:
    """Whether a `next` is safe to follow. A bare word is not, since redirect() would treat it as a view's name."""
    return (
        address.startswith(("/", "http://", "https://"))
        and len(address) <= LONGEST_ADDRESS
        and address.isprintable()
        and url_has_allowed_host_and_scheme(address, request.get_host(), require_https=request.is_secure())
    )
