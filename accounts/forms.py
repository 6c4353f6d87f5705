from typing import Any

from allauth.account import forms as allauth
from django import forms
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import get_language, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from . import names, preferences
from .guests import guest_of
from .lengths import LengthFirstForm
from .models import User
from .spelling import LONGEST_TYPED

LONGEST_EMAIL = 254
NAME = pgettext_lazy("account", "Name")
PASSWORD = pgettext_lazy("account", "Password")
EMAIL = pgettext_lazy("account", "E-mail")
PASSWORD_RULES = _("At least 8 characters, and not a common password.")


def name_field(**options: Any) -> forms.CharField:
    typing = {"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false", "dir": "auto"}
    return forms.CharField(label=NAME, widget=forms.TextInput(typing), **options)


class EmailField(forms.EmailField):
    def __init__(self, **options: Any) -> None:
        widget = forms.EmailInput({"autocomplete": "email", "dir": "ltr"})
        super().__init__(max_length=LONGEST_EMAIL, widget=widget, **options)


def _word(field: forms.Field, label: Any, help_text: Any = "") -> None:
    """Replace the label and help text of one of allauth's fields."""
    field.label, field.help_text = label, help_text
    field.widget.attrs.pop("placeholder", None)


def _word_new_password(form: forms.Form) -> None:
    _word(form.fields["password1"], _("New password"), PASSWORD_RULES)
    _word(form.fields["password2"], _("New password again"))


class SignupForm(LengthFirstForm, allauth.SignupForm):  # type: ignore[misc]
    """The page asks for a name and one password. A program may also send `password2` and `email`."""

    field_order = ["username", "password1", "password2", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"] = name_field(
            max_length=names.LONGEST, help_text=_("In Arabic or Latin letters. Other players will see it.")
        )
        _word(self.fields["password1"], PASSWORD, PASSWORD_RULES)
        _word(self.fields["password2"], _("Password again"))
        self.fields["email"] = EmailField(
            label=_("E-mail (optional)"), help_text=_("Only for resetting your password."), required=False
        )
        for optional in ("password2", "email"):
            if optional not in self.data:
                del self.fields[optional]

    def save(self, request: HttpRequest) -> User:
        """The account starts with the language and preferences that its owner had as a visitor or a guest."""
        if guest := guest_of(request):
            return self._register(guest)
        return User.objects.create_user(
            self.cleaned_data["username"],
            self.cleaned_data.get("email", ""),
            self.cleaned_data["password1"],
            shape_is_unique=True,
            language=get_language(),
            **preferences.of_visitor(request),
        )

    def _register(self, guest: User) -> User:
        """The row stays the same, and so keeps its matches and seats."""
        guest.username, guest.email = self.cleaned_data["username"], self.cleaned_data.get("email", "")
        guest.guest_name, guest.shape_is_unique, guest.date_joined = "", True, timezone.now()
        guest.set_password(self.cleaned_data["password1"])
        guest.save(update_fields=["username", "email", "guest_name", "shape_is_unique", "date_joined", "password"])
        return guest


class LoginForm(LengthFirstForm, allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, data: Any = None, **kwargs: Any) -> None:
        if data and "login" not in data:
            # Scripts may call the name `username`, as sign-up does.
            data = {"login": data.get("username"), "password": data.get("password")}
        super().__init__(data, **kwargs)
        self.fields["login"] = name_field(max_length=LONGEST_TYPED)
        _word(self.fields["password"], PASSWORD)


class ChangePasswordForm(LengthFirstForm, allauth.ChangePasswordForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _word(self.fields["oldpassword"], _("Current password"))
        _word_new_password(self)


class ResetRequestForm(LengthFirstForm, allauth.ResetPasswordForm):  # type: ignore[misc]
    email = EmailField(label=EMAIL)


class NewPasswordForm(LengthFirstForm, allauth.ResetPasswordKeyForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _word_new_password(self)


class ConfirmedForm(LengthFirstForm, forms.Form):
    """Asks for the password, so that someone who finds the phone unlocked cannot make the change."""

    password = forms.CharField(
        label=_("Current password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))


class EmailForm(ConfirmedForm):
    email = EmailField(label=EMAIL, help_text=_("Leave it empty to remove your address."), required=False)
    field_order = ["email", "password"]
