"""The inbox, and the count for its badge."""

from functools import cache
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from basra_site.web.middleware import wants_fragment

from .models import Notice
from .push.subscriptions import is_subscribed
from .wording import entries_for

MOST_LISTED = 100


@require_safe
@never_cache
@login_required
def inbox(request: HttpRequest) -> HttpResponse:
    notices = list(Notice.objects.filter(user=request.user.pk).order_by("-pk")[:MOST_LISTED])
    template = "notices/list.html" if wants_fragment(request) else "notices/inbox.html"
    return render(request, template, {"entries": entries_for(list(notices))})


def context(request: HttpRequest) -> list[dict[str, Any]]:
    # Functions, so that only a page that shows them does the work.
    @cache
    def count() -> int:
        return Notice.objects.filter(user=request.user.pk).count()

    def socket() -> str:
        # An error page may be drawn before the middleware has set request.user.
        return "/ws/inbox/" if hasattr(request, "user") and request.user.is_authenticated else ""

    return [{"notice_count": count, "page_socket": socket, "push_is_on": lambda: is_subscribed(request)}]
