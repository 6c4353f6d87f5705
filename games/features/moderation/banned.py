"""Tells a banned player why and until when: at sign-in, and in the browser that the ban signed out."""

from collections.abc import Iterator
from http import HTTPStatus

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from accounts.models import User
from games.extension import deactivated_user_of, guest_of

from .models import Kind, Sanction
from .telling import note_shown


def explain_ban(user: User) -> None:
    if ban := user.sanctions.filter(kind=Kind.BAN).first():
        note_shown(ban)
        raise ValidationError(render_to_string("moderation/sanction.html", {"sanction": ban}), code="banned")


def ban_on_browser(request: HttpRequest) -> Sanction | None:
    """The ban that ended this browser's session. Only a browser with an ended session costs a query."""
    if request.user.is_authenticated or guest_of(request) or not (user := deactivated_user_of(request.session)):
        return None
    return user.sanctions.filter(kind=Kind.BAN).first()


def ban_page(request: HttpRequest) -> Iterator[HttpResponse]:
    """Shows the ban in place of a table, which has no room for it, and of a new guest or account, which undo it."""
    page = request.resolver_match.url_name if request.resolver_match else ""
    starts_afresh = page in ("table", "account_signup") or request.POST.get("guest") == "on"
    if starts_afresh and (ban := ban_on_browser(request)):
        note_shown(ban)
        yield render(request, "moderation/banned.html", {"sanction": ban}, status=HTTPStatus.FORBIDDEN)
