"""The inbox, the count for its badge, and reading news."""

from functools import cache
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from basra_site.web.middleware import wants_fragment
from games.extension import for_accounts, for_players, read_id

from . import seekers, store, tracking
from .entries import entries_of
from .models import Notice, SeekAlert
from .push import subscriptions

# Older news comes into the list as this is read.
MOST_NEWS_LISTED = 100


@require_safe
@never_cache
@login_required
def inbox(request: HttpRequest) -> HttpResponse:
    user_id = request.user.pk or 0
    tracking.catch_up_for(user_id, timezone.now())
    entries = entries_of(user_id)
    news = [entry for entry in entries if entry.kind.is_news][:MOST_NEWS_LISTED]
    Notice.objects.filter(pk__in=[entry.id for entry in news if not entry.notice.was_listed]).update(was_listed=True)
    listed = [entry for entry in entries if not entry.kind.is_news] + news
    has_seek_alerts = SeekAlert.objects.filter(user=user_id).exists
    template = "notices/list.html" if wants_fragment(request) else "notices/inbox.html"
    return render(request, template, {"entries": listed, "news": news, "has_seek_alerts": has_seek_alerts})


@require_POST
@for_accounts
def seek_alerts(request: HttpRequest, user: User) -> HttpResponse:
    seekers.set_alerts(user, "tell_me" in request.POST)
    return redirect("inbox")


@require_POST
@for_players
def read(request: HttpRequest, user: User) -> HttpResponse:
    ids = [read_id(one) for one in request.POST.getlist("notice")]
    store.mark_seen(list(Notice.objects.filter(user=user, pk__in=ids)))
    return redirect("inbox")


def _count_unread(request: HttpRequest) -> int:
    """News that the inbox has shown is read by opening the page that it leads to."""
    entries = entries_of(request.user.pk or 0)
    if "Sec-Purpose" in request.headers:
        return len(entries)
    if followed := [entry.notice for entry in entries if entry.notice.was_listed and entry.link == request.path]:
        store.mark_seen(followed)
    return len(entries) - len(followed)


def context(request: HttpRequest) -> list[dict[str, Any]]:
    def socket() -> str:
        # An error page may be drawn before the middleware has set request.user.
        return "/ws/inbox/" if hasattr(request, "user") and request.user.is_authenticated else ""

    # Functions, so that only a page that shows them does the work.
    return [
        {
            "notice_count": cache(lambda: _count_unread(request)),
            "page_socket": socket,
            "push_is_wanted": lambda: subscriptions.is_wanted(request),
            "push_address": cache(lambda: subscriptions.address_of(request)),
        }
    ]
