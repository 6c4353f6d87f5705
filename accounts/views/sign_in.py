"""Signing up and signing in."""

import re
from typing import Any

from allauth.account import views as allauth
from allauth.account.utils import get_next_redirect_url
from django.db import IntegrityError
from django.http import HttpRequest
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _

from accounts import forms, rates
from accounts.adapter import TooManyGuessesError
from accounts.guests import as_username, guest_of, set_guest_aside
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
        }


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
