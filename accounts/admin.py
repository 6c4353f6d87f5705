"""The operator's view of players."""

from typing import Any, cast

from allauth.account.adapter import get_adapter
from allauth.account.admin import EmailAddress
from django import forms
from django.apps import apps
from django.contrib import admin, messages
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth.admin import GroupAdmin
from django.contrib.auth.models import Group, Permission
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path
from django.utils.decorators import method_decorator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from basra_site.web.too_long import refuse_long_search

from . import names
from .deletion import delete_account
from .hooks import Edit, account_edited, name_wanted
from .lengths import LengthFirstForm
from .models import User, refuse_twin
from .reset import reset_link


class LimitedLoginForm(LengthFirstForm, AdminAuthenticationForm):
    """Shares the limit on failed tries with the players' sign-in."""

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            self.user_cache = get_adapter(self.request).authenticate(self.request, **self.cleaned_data)
            if self.user_cache is None:
                raise self.get_invalid_login_error()
            self.confirm_login_allowed(self.user_cache)
        return self.cleaned_data


class UserForm(LengthFirstForm, forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        # Django's own text offers this in place of deleting, though it erases nothing.
        help_texts = {"is_active": _("Without this, the player cannot sign in. Nothing is erased.")}

    def clean_username(self) -> str:
        name: str = User.normalize_username(self.cleaned_data["username"])
        if name != self.instance.username:
            refuse_twin(name, owner=self.instance)
            names.refuse_regulars_name(name)
            name_wanted.send(name)
            self.instance.shape_is_unique, self.instance.removed_name_key = True, None
        return name


@admin.register(User)
class UserAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = UserForm
    list_display = ["username", "guest_name", "email", "is_active", "barred_from_rated", "is_staff", "date_joined"]
    list_filter = ["is_active", "barred_from_rated", "is_staff"]
    ordering = ["-pk"]
    search_fields = ["name_key", "email"]
    search_help_text = _("Part of a name, in any spelling, or of an e-mail address.")
    actions = ["deactivate", "reactivate", "bar", "unbar"]
    fieldsets = [
        (None, {"fields": ["username", "email", "is_active", "barred_from_rated"]}),
        (None, {"fields": ["date_joined", "last_login", "deleted_at"]}),
        (_("Running the site"), {"fields": ["is_staff", "is_superuser", "groups"], "classes": ["collapse"]}),
    ]

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        fixed = ["date_joined", "last_login", "deleted_at"]
        if obj == request.user:
            fixed.append("is_active")
        if obj == request.user or not request.user.is_superuser:
            fixed += ["is_staff", "is_superuser", "groups"]
        return fixed

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return refuse_long_search(request) or super().changelist_view(request, extra_context)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        term = search_term.strip()
        return queryset.filter(Q(name_key__contains=names.fold(term)) | Q(email__icontains=term)), False

    def save_model(self, request: HttpRequest, obj: User, form: UserForm, change: bool) -> None:
        super().save_model(request, obj, form, change)
        account_edited.send(Edit(cast(User, request.user), obj, form.changed_data))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Deleting the row would remove the player from their opponents' matches."""
        return False

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        if obj and (obj.deleted_at or (obj.is_staff and not request.user.is_superuser)):
            return False
        return super().has_change_permission(request, obj)

    @admin.action(description=_("Deactivate the selected accounts"), permissions=["change"])
    def deactivate(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        if queryset.filter(username=request.user.username).exists():
            self.message_user(request, gettext("You cannot deactivate your own account."), messages.WARNING)
        self._set(request, queryset.exclude(username=request.user.username), "is_active", False)

    @admin.action(description=_("Reactivate the selected accounts"), permissions=["change"])
    def reactivate(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        self._set(request, queryset, "is_active", True)

    @admin.action(description=_("Bar from rated play"), permissions=["change"])
    def bar(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        self._set(request, queryset, "barred_from_rated", True)

    @admin.action(description=_("Allow rated play again"), permissions=["change"])
    def unbar(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        self._set(request, queryset, "barred_from_rated", False)

    def _set(self, request: HttpRequest, queryset: QuerySet[User], field: str, value: bool) -> None:
        """Saves each user, because a bulk update would not send the post_save that tables and leaderboards need."""
        users = [user for user in queryset.exclude(**{field: value}) if self.has_change_permission(request, user)]
        for user in users:
            setattr(user, field, value)
            with transaction.atomic():
                user.save(update_fields=[field])
                account_edited.send(Edit(cast(User, request.user), user, [field]))
            self.log_change(request, user, [{"changed": {"fields": [field]}}])
        self.message_user(request, gettext("Accounts changed: %(count)s.") % {"count": len(users)})

    def get_urls(self) -> list[URLPattern]:
        guarded = self.admin_site.admin_view
        return [
            path("<int:pk>/reset-link/", guarded(self.make_reset_link), name="accounts_user_reset_link"),
            path("<int:pk>/erase/", guarded(self.erase), name="accounts_user_erase"),
            *super().get_urls(),
        ]

    @method_decorator(require_http_methods(["GET", "HEAD", "POST"]))
    def erase(self, request: HttpRequest, pk: int) -> HttpResponse:
        """Deletes an account as its player would. One who is banned or has lost the password cannot."""
        if not request.user.is_superuser or pk == request.user.pk:
            raise PermissionDenied
        player = get_object_or_404(User, pk=pk)
        if not player.deleted_at and request.method != "POST":
            page = {"title": gettext("Delete this account"), "player": player}
            return render(request, "admin/accounts/user/erase.html", self.admin_site.each_context(request) | page)
        if not player.deleted_at:
            with transaction.atomic():
                delete_account(player)
                account_edited.send(Edit(request.user, player, ["deleted_at"]))
        self.message_user(request, gettext("The account is deleted."))
        return redirect("admin:accounts_user_changelist")

    def make_reset_link(self, request: HttpRequest, pk: int) -> HttpResponse:
        # Changing the language, or signing in again, comes back here with a GET.
        if request.method != "POST":
            return redirect("admin:accounts_user_change", pk)
        player = get_object_or_404(User, pk=pk, is_active=True)
        if not self.has_change_permission(request, player):
            raise PermissionDenied
        self.log_change(request, player, gettext("Made a password reset link."))
        account_edited.send(Edit(cast(User, request.user), player, ["password"]))
        page = {"title": gettext("Password reset link"), "player": player, "link": reset_link(request, player)}
        return render(request, "admin/accounts/user/reset_link.html", self.admin_site.each_context(request) | page)


admin.site.unregister(Group)


@admin.register(Group)
class ShortGroupAdmin(GroupAdmin):
    def formfield_for_manytomany(self, db_field: Any, request: Any = None, **options: Any) -> Any:
        """Django makes four permissions for every table, and those of a table with no page here allow nothing."""
        useful = ~Q(codename__regex="^(add|change|delete|view)_")
        pages = [
            self.admin_site.get_model_admin(one) for one in apps.get_models() if self.admin_site.is_registered(one)
        ]
        shown = [part.model for page in pages for part in (page, *page.inlines)]
        useful |= Q(content_type__in=ContentType.objects.get_for_models(*shown).values())
        return super().formfield_for_manytomany(
            db_field, request, queryset=Permission.objects.filter(useful), **options
        )


admin.site.site_header = admin.site.site_title = _("Basra")
admin.site.index_title = _("Run the site")
admin.site.login_form = LimitedLoginForm
# Importing allauth's admin registered its table of addresses. That stays empty, since we use User.email.
admin.site.unregister(EmailAddress)
