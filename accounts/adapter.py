"""Where allauth's behaviour is fitted to ours."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from . import names
from .models import User, refuse_twin
from .redirects import stays_on_site
from .reset import reset_link


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "account_inactive": _("The site's operator has deactivated this account."),
        "enter_current_password": _("That is not your password."),
        "too_many_login_attempts": _("Too many failed tries. Wait five minutes, then try again."),
        "username_password_mismatch": _("The name or the password is wrong."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        username = User.normalize_username(username)
        refuse_twin(username)
        User._meta.get_field("username").run_validators(username)
        return username

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """Every spelling of a name draws on one allowance, whatever Host the request claims."""
        return names.fold(credentials.get("username", ""))

    def authentication_failed(self, request: HttpRequest, **credentials: Any) -> None:
        user = User.objects.filter(name_key=names.fold(credentials["username"]), is_active=False).first()
        if user and user.check_password(credentials["password"]):
            raise self.validation_error("account_inactive")

    def get_client_ip(self, request: HttpRequest) -> str:
        return str(request.META.get("REMOTE_ADDR", ""))

    def is_safe_url(self, url: str) -> bool:
        return stays_on_site(self.request, url)

    def is_ajax(self, request: HttpRequest) -> bool:
        """Every client gets pages, never allauth's JSON."""
        return False

    def add_message(
        self, request: HttpRequest, level: int, message_template: str | None = None, *args: Any, **kwargs: Any
    ) -> None:
        """The header already shows who is signed in, so only a new password is announced."""
        if message_template == "account/messages/password_changed.txt":
            messages.success(request, _("Your password is changed."))

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account_settings")

    def send_password_reset_mail(self, user: Any, email: str, context: dict[str, Any]) -> None:
        link = reset_link(self.request, user)
        self.send_mail("account/email/password_reset_key", user.email, {"name": user.username, "link": link})
