"""Signing up and signing in."""

import re
from typing import Any

from allauth.account import views as allauth
from allauth.account.utils import get_next_redirect_url
from django.db import IntegrityError
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _

from accounts import forms, operators, rates
from accounts.adapter import TooManyGuessesError
from accounts.guests import as_username, guest_of, set_guest_aside
from accounts.models import User
from basra_site.web.too_many import with_wait


class Entrance:
    """What the two pages share."""

    request: HttpRequest

    def setup(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        set_guest_aside(request)
        super().setup(request, *args, **kwargs)  # type: ignore[misc]

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        address = get_next_redirect_url(self.request) or ""
        return {
            **super().get_context_data(**kwargs),  # type: ignore[misc]
            "next": address,
            "invited": bool(re.fullmatch(r"/m/[\w-]+/(join/)?(\?.*)?", address)),
            "guest": guest_of(self.request),
            "holds_operator_link": operators.works(self._operator_link(), timezone.now()),
        }

    def form_valid(self, form: Any) -> Any:
        # Read first, since signing in empties a guest's session.
        digest = self._operator_link()
        response = super().form_valid(form)  # type: ignore[misc]
        if digest and isinstance(self.request.user, User):
            operators.use_link(digest, self.request.user, timezone.now())
        return response

    def _operator_link(self) -> str:
        """Only on the way from the link, so that one left open on a shared phone does not go to the next sign-in."""
        is_on_the_way = get_next_redirect_url(self.request) == reverse("operator")
        return self.request.session.get(operators.SESSION_KEY, "") if is_on_the_way else ""


@method_decorator(rates.limit_sign_ups, name="dispatch")
class SignupView(Entrance, allauth.SignupView):  # type: ignore[misc]
    form_class = forms.SignupForm

    def get_initial(self) -> dict[str, str]:
        guest = guest_of(self.request)
        return {"username": as_username(guest.guest_name)} if guest and not guest.guest_name.isdecimal() else {}

    def form_valid(self, form: forms.SignupForm) -> Any:
        try:
            return super().form_valid(form)
        except IntegrityError:
            # A twin signed up between the form's check and our insert.
            if guest := guest_of(self.request):
                guest.refresh_from_db()
            form.add_error("username", _("This name is taken. Choose another."))
            return self.form_invalid(form)


@method_decorator(rates.limit_sign_ins, name="dispatch")
class LoginView(Entrance, allauth.LoginView):  # type: ignore[misc]
    form_class = forms.LoginForm

    def form_invalid(self, form: forms.LoginForm) -> Any:
        response = super().form_invalid(form)
        for error in form.non_field_errors().as_data():
            if isinstance(error, TooManyGuessesError):
                return with_wait(response, error.wait)
        return response
