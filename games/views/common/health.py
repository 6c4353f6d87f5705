from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from basra_site.web import overload, queues
from games.services.clocks.outages import clocks_are_running


@queues.served_by(queues.HEALTH)
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        state = "ok" if clocks_are_running() else "the clocks are not running"
    except Error:
        state = "the database does not answer"
    if state == "ok" and overload.is_overloaded():
        state = "overloaded"
    response = HttpResponse(f"{state}\n", content_type="text/plain")
    if state != "ok":
        response.status_code = 503
        response["Retry-After"] = overload.RETRY_AFTER_SECONDS
    return response
