"""Signing up and signing in."""

import re
from http import HTTPStatus
from typing import Any

from allauth.account import views as allauth
from allauth.account.utils import get_next_redirect_url
from django.core.exceptions import NON_FIELD_ERRORS
from django.db import IntegrityError
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import forms


def _destination(request: HttpRequest) -> dict[str, Any]:
    address = get_next_redirect_url(request) or ""
    return {"next": address, "invited": bool(re.fullmatch(r"/m/[\w-]+/(join/)?(\?.*)?", address))}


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


class LoginView(allauth.LoginView):  # type: ignore[misc]
    form_class = forms.LoginForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {**super().get_context_data(**kwargs), **_destination(self.request)}

    def form_invalid(self, form: forms.LoginForm) -> Any:
        response = super().form_invalid(form)
        if form.has_error(NON_FIELD_ERRORS, "too_many_login_attempts"):
            response.status_code = HTTPStatus.TOO_MANY_REQUESTS
        return response
