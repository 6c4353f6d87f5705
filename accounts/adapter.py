"""Adapts allauth to the site."""

from hashlib import sha256
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import get_language, gettext, override
from django.utils.translation import gettext_lazy as _

from basra_site.web import limits
from basra_site.web.too_many import network_of, try_again_in

from . import names, rates
from .devices import known_device
from .hooks import inactive_sign_in, name_wanted
from .models import User, refuse_twin
from .redirects import stays_on_site
from .reset import reset_link


class TooManyGuessesError(ValidationError):
    def __init__(self, wait: int) -> None:
        super().__init__(
            " ".join([gettext("Too many failed tries."), try_again_in(wait)]), code="too_many_login_attempts"
        )
        self.wait = wait


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "account_inactive": _("The site's operator has deactivated this account."),
        "enter_current_password": _("That is not your password."),
        "username_password_mismatch": _("The name or the password is wrong."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        username = User.normalize_username(username)
        refuse_twin(username)
        User._meta.get_field("username").run_validators(username)
        names.refuse_regulars_name(username)
        name_wanted.send(username)
        return username

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        """Guesses are counted for each stored password, so a new password starts at zero, however it was set."""
        found = User.objects.signing_in_as(credentials["username"]).values_list("name_key", "password").first()
        key, stored = found or (names.fold(credentials["username"]), None)
        target = sha256(f"{key}:{stored}".encode()).hexdigest()
        uses: list[limits.Use] = [(rates.GUESSES_AT_A_PASSWORD, target), (rates.FAILED_SIGN_INS, network_of(request))]
        # Checked for an unknown name too, so that both take as long.
        if device := known_device(request, stored or target):
            uses = [(rates.GUESSES_ON_A_KNOWN_DEVICE, device)]
        # Counted before the check, so that guesses sent together cannot pass the limit.
        if wait := limits.spend(*uses):
            raise TooManyGuessesError(wait)
        if user := super().authenticate(request, **credentials):
            limits.refund(*uses)
        return user

    def authentication_failed(self, request: HttpRequest, **credentials: Any) -> None:
        user = User.objects.signing_in_as(credentials["username"]).filter(is_active=False).first()
        if user and user.check_password(credentials["password"]):
            inactive_sign_in.send(user)
            raise self.validation_error("account_inactive")

    def set_password(self, user: User, password: str) -> None:
        """Saving every column would undo whatever an operator did while the password was being hashed."""
        user.set_password(password)
        user.save(update_fields=["password"])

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
            messages.success(request, gettext("Your password is changed."))

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account_settings")

    def send_password_reset_mail(self, user: Any, email: str, context: dict[str, Any]) -> None:
        link = reset_link(self.request, user)
        with override(user.language or get_language()):
            self.send_mail("account/email/password_reset_key", user.email, {"name": user.username, "link": link})
