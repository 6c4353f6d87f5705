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
from basra_site.web.too_many import with_wait


def _destination(request: HttpRequest) -> dict[str, Any]:
    address = get_next_redirect_url(request) or ""
    return {"next": address, "invited": bool(re.fullmatch(r"/m/[\w-]+/(join/)?(\?.*)?", address))}


@method_decorator(rates.limit_sign_ups, name="dispatch")
class SignupView(allauth.SignupView):  # type: ignore[misc]
    form_class = forms.SignupForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {**super().get_context_data(**kwargs), **_destination(self.request)}

    def form_valid(self, form: forms.SignupForm) -> Any:
        try:
            return super().form_valid(form)
        except IntegrityError:
            # A twin signed up between the form's check and our insert.
            form.add_error("username", _("This name is taken. Choose another."))
            return self.form_invalid(form)


@method_decorator(rates.limit_sign_ins, name="dispatch")
class LoginView(allauth.LoginView):  # type: ignore[misc]
    form_class = forms.LoginForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {**super().get_context_data(**kwargs), **_destination(self.request)}

    def form_invalid(self, form: forms.LoginForm) -> Any:
        response = super().form_invalid(form)
        for error in form.non_field_errors().as_data():
            if isinstance(error, TooManyGuessesError):
                return with_wait(response, error.wait)
        return response
