from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.utils.log import log_response
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from basra_site.web import overload, queues
from games.services.clocks.outages import clocks_are_running


@queues.served_by(queues.HEALTH)
@never_cache
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    cause = None
    try:
        state = "ok" if clocks_are_running() else "the clocks are not running"
    except Error as error:
        state, cause = "the database does not answer", error
    if state == "ok" and overload.is_overloaded():
        state = "overloaded"
    response = HttpResponse(f"{state}\n", content_type="text/plain")
    if state != "ok":
        response.status_code = 503
        response["Retry-After"] = overload.RETRY_AFTER_SECONDS
        log_response("Not healthy: %s", state, response=response, exception=cause)
    return response
