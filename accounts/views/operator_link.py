"""The pages of the link that makes its user the operator."""

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts import operators
from accounts.models import User


@never_cache
@require_safe
def open_link(request: HttpRequest, key: str) -> HttpResponse:
    """No page is drawn at this address, so the key is in no Referer and no `next`."""
    digest = operators.digest_of(key)
    if operators.works(digest, timezone.now()):
        # Whoever planted this browser's session must not share the link.
        if not request.user.is_authenticated:
            request.session.cycle_key()
        request.session[operators.SESSION_KEY] = digest
    else:
        request.session.pop(operators.SESSION_KEY, None)
    return redirect("operator")


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def accept(request: HttpRequest) -> HttpResponse:
    user, digest, now = request.user, request.session.get(operators.SESSION_KEY, ""), timezone.now()
    if not operators.works(digest, now):
        if user.is_staff and user.is_superuser:
            return redirect("admin:index")
        return render(request, "accounts/operator.html", status=409 if request.method == "POST" else 200)
    if not isinstance(user, User) or user.is_guest:
        return redirect_to_login(request.path, "account_signup")
    if request.method == "POST":
        operators.use_link(digest, user, now)
        return redirect("operator")
    return render(request, "accounts/operator.html", {"works": True})
