"""The question that comes before a house match is given up for another."""

from functools import wraps
from http import HTTPStatus
from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.middleware import HtmxDetails

from accounts.models import User
from games.services.matches.house import UnfinishedError
from games.services.regulars.matches import give_up

from .actions import Handler, fields_to_repeat


def asks_before_giving_up(view: Handler) -> Handler:
    """The answer repeats the request, with `give_up` naming the match. It is lost only if the new one begins."""

    @wraps(view)
    def asking(request: HttpRequest, user: User, **arguments: Any) -> HttpResponse:
        try:
            if not (code := request.POST.get("give_up", "")).isalnum():
                return view(request, user, **arguments)
            with transaction.atomic():
                give_up(user.pk, code)
                response = view(request, user, **arguments)
                transaction.set_rollback(response.status_code != HTTPStatus.FOUND)
                return response
        except UnfinishedError as refusal:
            if HtmxDetails(request):
                raise
            context = {
                "match": refusal.match,
                "regulars": refusal.match.seats.exclude(bot="").order_by("index"),
                "fields": fields_to_repeat(request, "give_up"),
            }
            return render(request, "regulars/unfinished.html", context, status=refusal.status)

    return asking
