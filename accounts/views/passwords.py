"""Changing a password, and resetting a forgotten one."""

import logging
from hashlib import sha256
from typing import Any

from allauth.account import views as allauth
from django.conf import settings
from django.core import mail
from django.http import HttpRequest
from django.shortcuts import render
from django.utils.decorators import method_decorator
from django.utils.translation import get_language, override
from django.utils.translation import gettext as _

from accounts import forms, rates
from basra_site.web import limits
from basra_site.web.too_many import network_of, too_many

log = logging.getLogger(__name__)


@method_decorator(rates.limit_password_changes, name="dispatch")
class ChangeView(allauth.PasswordChangeView):  # type: ignore[misc]
    form_class = forms.ChangePasswordForm


class ResetRequestView(allauth.PasswordResetView):  # type: ignore[misc]
    form_class = forms.ResetRequestForm

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not settings.SENDS_MAIL:
            return render(request, "account/password_reset_by_operator.html")
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: forms.ResetRequestForm) -> Any:
        mailbox = sha256(form.cleaned_data["email"].lower().encode()).hexdigest()
        uses = (rates.MAILS_TO_A_MAILBOX, mailbox), (rates.RESET_REQUESTS, network_of(self.request))
        if wait := limits.spend(*uses):
            return too_many(self.request, wait)
        try:
            response = super().form_valid(form)
            if not form.users:
                # Connect anyway, or a mail outage would reveal which addresses have accounts.
                with mail.get_connection():
                    pass
        except (OSError, ValueError) as error:
            limits.refund(*uses)
            log.error("A password reset could not be mailed through BASRA_EMAIL_URL: %s", type(error).__name__)
            form.add_error(None, _("We could not send the mail. Try later, or ask the site's operator for a link."))
            return self.form_invalid(form)
        return response


@method_decorator(rates.limit_resets, name="dispatch")
class NewPasswordView(allauth.PasswordResetFromKeyView):  # type: ignore[misc]
    form_class = forms.NewPasswordForm

    def form_valid(self, form: forms.NewPasswordForm) -> Any:
        """Wrong tries at the forgotten password must not keep the player from using the new one."""
        limits.forget((rates.PASSWORD_CHANGES, form.user.pk), (rates.CONFIRMATIONS, form.user.pk))
        # The next page is in the account's language, so its message must be too.
        with override(form.user.language or get_language()):
            return super().form_valid(form)
