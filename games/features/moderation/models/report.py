from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy


class Reason(models.TextChoices):
    CHEATING = "cheating", _("Cheating")
    NAME = "name", _("An offensive name")
    STALLING = "stalling", _("Wasting time on purpose")
    OTHER = "other", pgettext_lazy("reason for a report", "Something else")


class Report(models.Model):
    # Empty once the reporter's account is deleted.
    reporter = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="reports")
    # The name that the reporter saw, since it may change.
    name = models.CharField(max_length=60)
    reason = models.CharField(max_length=10, choices=Reason)
    text = models.TextField(blank=True)
    match = models.ForeignKey("games.Match", models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField()
    closed_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
        permissions = [
            ("use_desk", "Can use the desk: close reports and cases, warn, rename, bar and ban"),
            ("void_matches", "Can void rated matches at the desk"),
        ]
        indexes = [
            models.Index(fields=["player", "created_at"], condition=models.Q(closed_at=None), name="open_reports")
        ]

    def __str__(self) -> str:
        return self.get_reason_display()
