"""Pages that say why a request was refused."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from accounts.redirects import stays_on_site
from basra_site.web import stale
from games import naming
from games.engine.errors import BasraError, UnknownRulesError
from games.services.refusals import RefusedError


def refuse(request: HttpRequest, explanation: str, status: int, back: str = "") -> HttpResponse:
    may_sign_in = status == 403 and request.method == "GET" and not getattr(request.user, "has_profile", False)
    context = {"explanation": explanation, "back": back, "may_sign_in": may_sign_in}
    return render(request, "site/problem.html", context, status=status)


def status_of(refusal: BasraError) -> int:
    if isinstance(refusal, RefusedError):
        return refusal.status
    return 409 if isinstance(refusal, UnknownRulesError) else 400


class RefusalMiddleware(MiddlewareMixin):
    """Turns a refusal that no view caught into a page with the reason."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, RefusedError | UnknownRulesError):
            return refuse(request, naming.error_text(error), status_of(error))
        if isinstance(error, stale.StaleFormError):
            form = request.headers.get("Referer", "")
            return refuse(request, str(stale.EXPLANATION), 409, form if stays_on_site(request, form) else "")
        return None
