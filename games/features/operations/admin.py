"""The operator's charts and announcements."""

from datetime import datetime
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from basra_site.web import queues
from basra_site.web.dates import site_zone
from games.extension import ReadOnly

from . import days
from .charts import chart_of
from .models import Announcement, Day

# The first is the default.
PERIODS = {"30": _("30 days"), "90": _("90 days"), "365": _("A year")}
CHARTS = {
    "players": (_("Players"), _("People who finished a match that day, guests included.")),
    "sign_ups": (_("Sign-ups"), _("New accounts. A guest counts on the day they sign up.")),
    "matches": (_("Matches"), _("Matches finished that day, those against bots included.")),
}


@admin.register(Day)
class DayAdmin(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    def get_urls(self) -> list[URLPattern]:
        view = queues.served_by(queues.COSTLY)(self.admin_site.admin_view(self.changelist_view))
        return [path("", view, name="operations_day_changelist")]

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        period = next(one for one in (request.GET.get("days", ""), *PERIODS) if one in PERIODS)
        shown = days.latest_days(int(period), timezone.now())
        page = {
            "title": gettext("Activity by day"),
            "periods": PERIODS,
            "period": period,
            "days": shown,
            "zone": str(site_zone()),
            "charts": [(chart_of(name, shown), *words) for name, words in CHARTS.items()],
        }
        return render(request, "operations/days.html", self.admin_site.each_context(request) | page)


class AnnouncementForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        widgets = {
            "arabic": forms.Textarea({"rows": 3, "lang": "ar", "dir": "rtl"}),
            "english": forms.Textarea({"rows": 3, "lang": "en", "dir": "ltr"}),
        }

    def clean_ends_at(self) -> datetime | None:
        """An announcement that is showing may be ended with any time. A new one that has ended is a mistake."""
        ends_at: datetime | None = self.cleaned_data["ends_at"]
        if ends_at and not self.instance.pk and ends_at <= timezone.now():
            raise ValidationError(gettext("That time has passed, so nobody would see the announcement."))
        return ends_at


@admin.register(Announcement)
class AnnouncementAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = AnnouncementForm
    # The browser's own picker suits a phone better than the admin's two boxes.
    formfield_overrides = {
        models.DateTimeField: {
            "form_class": forms.DateTimeField,
            "widget": forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
        }
    }
    list_display = ["text", "is_running", "ends_at"]
    ordering = ["-written_at"]
    fieldsets = [
        (
            None,
            {
                "fields": ["arabic", "english", "ends_at"],
                "description": _(
                    "Within a few seconds, the newest announcement that has not ended appears at the top of every"
                    " page except a table. If you change its text, players who closed it see it again."
                ),
            },
        )
    ]

    @admin.display(description=_("Announcement"))
    def text(self, announcement: Announcement) -> str:
        return str(announcement)

    @admin.display(description=_("Not ended"), boolean=True)
    def is_running(self, announcement: Announcement) -> bool:
        return not announcement.has_ended(timezone.now())

    def save_model(self, request: HttpRequest, obj: Announcement, form: AnnouncementForm, change: bool) -> None:
        if {"arabic", "english"} & set(form.changed_data):
            obj.written_at = timezone.now()
        super().save_model(request, obj, form, change)
