"""Where a player whose name was removed chooses another."""

from http import HTTPStatus
from typing import Any, cast

from allauth.account.adapter import get_adapter
from django import forms
from django.contrib import messages
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from accounts import names
from accounts.models import User
from games.extension import LengthFirstForm, account_required, name_field
from games.features.moderation.models.word import key_of
from games.features.moderation.renaming import choose_name


class NewNameForm(LengthFirstForm, forms.Form):
    username = name_field(
        max_length=names.LONGEST, help_text=_("In Arabic or Latin letters. Other players will see it.")
    )

    def __init__(self, data: Any, removed: str) -> None:
        super().__init__(data)
        self.removed = removed

    def clean_username(self) -> str:
        if key_of(self.cleaned_data["username"]) == key_of(self.removed):
            raise forms.ValidationError(gettext("This is the name that was removed. Choose another."))
        return str(get_adapter().clean_username(self.cleaned_data["username"]))


@never_cache
@account_required
def new_name(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    if not user.removed_name_key:
        messages.info(request, gettext("Your name does not need changing."))
        return redirect("account_settings")
    form = NewNameForm(request.POST if request.method == "POST" else None, user.removed_name_key)
    if form.is_valid():
        try:
            choose_name(user.pk, form.cleaned_data["username"], timezone.now())
        except IntegrityError:
            form.add_error("username", gettext("This name is taken. Choose another."))
        else:
            messages.success(request, gettext("Your name is changed. Sign in with the new one from now on."))
            return redirect("profile", form.cleaned_data["username"])
    status = HTTPStatus.BAD_REQUEST if form.errors else HTTPStatus.OK
    return render(request, "moderation/new_name.html", {"form": form}, status=status)
