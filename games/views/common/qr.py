from io import BytesIO

import segno
from django.http import HttpRequest, HttpResponse

from basra_site.web.addresses import public_address


def qr_response(request: HttpRequest, path: str) -> HttpResponse:
    """A page's whole address, as a QR code."""
    picture = BytesIO()
    code = segno.make_qr(public_address(request, path), error="L")
    code.save(picture, kind="svg", omitsize=True, light="#fff", dark="#2e1d12")
    return HttpResponse(picture.getvalue(), content_type="image/svg+xml")
