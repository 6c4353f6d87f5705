"""What the desk's pages share: who may open them, and how they are drawn."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render

from accounts.models import User
from games.extension import Handler, Page, page_number, read_page

ROWS_A_PAGE = 30


def for_operators(*more_permissions: str) -> Callable[[Handler], Handler]:
    """Call the view with the operator. Anyone who is not staff is led to the admin's sign-in."""

    def decorate(view: Handler) -> Handler:
        @wraps(view)
        def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
            if not isinstance(request.user, User) or not request.user.has_perms(
                ["moderation.use_desk", *more_permissions]
            ):
                raise PermissionDenied
            return view(request, request.user, **arguments)

        return admin.site.admin_view(guarded)

    return decorate


def only_posted(view: Handler) -> Handler:
    """For a button on a player's page. If the session had ended, signing in comes back to its address with a GET."""

    @wraps(view)
    def posted(request: HttpRequest, operator: User, pk: int, **arguments: Any) -> HttpResponse:
        return view(request, operator, pk, **arguments) if request.method == "POST" else redirect("desk:player", pk)

    return posted


def players_for(operator: User) -> QuerySet[User]:
    """Only a superuser deals with staff, so that nobody else reads or closes a report about themselves."""
    return User.objects.all() if operator.is_superuser else User.objects.filter(is_staff=False)


def player_for(operator: User, pk: int) -> User:
    player = get_object_or_404(User, pk=pk)
    if player.is_staff and not operator.is_superuser:
        raise PermissionDenied
    return player


def ids_in(values: QueryDict, name: str) -> list[int]:
    """Whatever could not be a row's id is left out."""
    return [int(text) for text in values.getlist(name) if text.isdecimal() and len(text) < 19]


def page_of(request: HttpRequest, rows: Any) -> Page[Any]:
    """Of a list or a query."""
    return read_page(
        page_number(request.GET.get("page", "")),
        ROWS_A_PAGE,
        between=lambda start, stop: list(rows[start:stop]),
        count=rows.count if isinstance(rows, QuerySet) else rows.__len__,
    )


def draw(request: HttpRequest, name: str, title: object, status: int = 200, **context: Any) -> HttpResponse:
    frame = admin.site.each_context(request) | {"title": title, "is_nav_sidebar_enabled": False}
    return render(request, f"moderation/desk/{name}.html", frame | context, status=status)
