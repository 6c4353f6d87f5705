from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from games.services.clocks.outages import clocks_are_running


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        state = "ok" if clocks_are_running() else "the clocks are not running"
    except Error:
        state = "the database does not answer"
    return HttpResponse(f"{state}\n", content_type="text/plain", status=200 if state == "ok" else 503)
