"""Changing a password, and resetting a forgotten one."""

import logging
from http import HTTPStatus
from typing import Any

from allauth.account import views as allauth
from django.conf import settings
from django.core import mail
from django.http import HttpRequest
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts import forms

log = logging.getLogger(__name__)


class ChangeView(allauth.PasswordChangeView):  # type: ignore[misc]
    form_class = forms.ChangePasswordForm


class ResetRequestView(allauth.PasswordResetView):  # type: ignore[misc]
    form_class = forms.ResetRequestForm

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not settings.SENDS_MAIL:
            return render(request, "account/password_reset_by_operator.html")
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: forms.ResetRequestForm) -> Any:
        try:
            response = super().form_valid(form)
            if not form.users and response.status_code == HTTPStatus.FOUND:
                # An unknown address must fail when a known one would, or an outage would tell them apart.
                with mail.get_connection():
                    pass
        except (OSError, ValueError) as error:
            log.error("A password reset could not be mailed through BASRA_EMAIL_URL: %s", type(error).__name__)
            form.add_error(None, _("We could not send the mail. Try later, or ask the site's operator for a link."))
            return self.form_invalid(form)
        return response


class NewPasswordView(allauth.PasswordResetFromKeyView):  # type: ignore[misc]
    form_class = forms.NewPasswordForm
