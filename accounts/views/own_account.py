"""The settings page, and the changes that it leads to."""

from typing import cast

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, HttpResponseForbidden
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import avatars, forms, preferences
from accounts.deletion import delete_account
from accounts.guests import account_required
from accounts.locking import lock_user
from accounts.models import Theme, User
from accounts.rates import limit_confirmations
from accounts.redirects import stays_on_site
from basra_site.web import stale


@never_cache
@login_required
@require_safe
def account_settings(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    pictures = [
        (avatar, label, avatars.portrait(avatar, user.pk, user.display_name))
        for avatar, label in {"": _("No picture"), **avatars.AVATARS}.items()
    ]
    context = {"themes": Theme.choices, "languages": settings.LANGUAGES, "avatars": pictures}
    return render(request, "accounts/settings.html", context)


@require_POST
def set_preference(request: HttpRequest) -> HttpResponse:
    """A script gets 204. A plain form sends `next`, and is led back there. A player's page sends `account`."""
    if "account" in request.POST and not request.user.is_authenticated:
        return HttpResponseForbidden()
    name, choice = request.POST.get("name", ""), request.POST.get("value", "")
    if choice not in preferences.CHOICES.get(name, {}):
        return HttpResponseBadRequest(_("There is no such setting."), content_type="text/plain; charset=utf-8")
    response = _back(request) if "next" in request.POST else HttpResponse(status=204)
    preferences.keep(request, response, name, choice)
    return response


@require_POST
def set_language(request: HttpRequest) -> HttpResponse:
    language = request.POST.get("language", "")
    if language not in dict(settings.LANGUAGES):
        return HttpResponseBadRequest(_("There is no such setting."), content_type="text/plain; charset=utf-8")
    if request.user.is_authenticated:
        User.objects.filter(pk=request.user.pk).update(language=language)
    response = _back(request)
    preferences.remember(response, settings.LANGUAGE_COOKIE_NAME, language)
    return response


def _back(request: HttpRequest) -> HttpResponse:
    address = request.POST.get("next", "")
    return redirect(address if stays_on_site(request, address) else "/")


@never_cache
@account_required
@limit_confirmations
def change_email(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = forms.EmailForm(user, request.POST or None, initial={"email": user.email})
    if not form.is_valid():
        return render(request, "accounts/email.html", {"form": form})
    with transaction.atomic():
        if stored := lock_user(user.pk):
            stale.check(request.POST.get(stale.FIELD), stored.email)
            user.email = form.cleaned_data["email"]
            user.save(update_fields=["email"])
    messages.success(request, _("Your address is saved.") if user.email else _("Your address is removed."))
    return redirect("account_settings")


@never_cache
@account_required
@limit_confirmations
def delete(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = forms.ConfirmedForm(user, request.POST or None)
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form})
    delete_account(user)
    auth.logout(request)
    messages.success(request, _("Your account is deleted. Thank you for playing."))
    return redirect("/")
