"""Lets a visitor become a guest in the same request that seats them."""

from functools import wraps
from http import HTTPStatus
from typing import Any

from django.contrib import auth
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.http import retarget
from django_htmx.middleware import HtmxDetails

from accounts.guests import make_guest
from accounts.rates import NEW_GUESTS
from accounts.spelling import LONGEST_TYPED
from basra_site.web import limits
from basra_site.web.too_many import network_of, too_many

from .actions import Handler, fields_to_repeat


def open_to_visitors(view: Handler) -> Handler:
    """A POST with `guest=on` makes a guest, who is kept only if the view succeeds."""

    @wraps(view)
    def admitting(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if request.user.is_authenticated or request.POST.get("guest") != "on":
            return view(request, **arguments)
        if wait := limits.spend((NEW_GUESTS, network_of(request))):
            return too_many(request, wait)
        with transaction.atomic():
            try:
                guest = request.user = make_guest(request, request.POST.get("name", ""))
            except ValidationError as error:
                return ask_for_another_name(request, error)
            response = view(request, **arguments)
            if response.status_code in (HTTPStatus.FOUND, HTTPStatus.NO_CONTENT):
                auth.login(request, guest)
            else:
                transaction.set_rollback(True)
                request.user = AnonymousUser()
        return response

    return admitting


def ask_for_another_name(request: HttpRequest, error: ValidationError) -> HttpResponse:
    """The cause, under the field. Without htmx, a form that repeats the request with another name."""
    if HtmxDetails(request):
        # Not an error status, which the browser would log as a fault of the page.
        return retarget(render(request, "table/guest_name.html#errors", {"errors": error.messages}), "#name-errors")
    context = {
        "errors": error.messages,
        "name": request.POST.get("name", "")[:LONGEST_TYPED],
        "fields": fields_to_repeat(request, "name"),
    }
    return render(request, "table/guest_name.html", context, status=HTTPStatus.BAD_REQUEST)
