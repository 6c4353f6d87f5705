from django.conf import settings
from django.db import models

from .report import Report
from .sanction import Kind, Sanction


class News(models.TextChoices):
    SANCTION = "sanction"
    BAR_ENDED = "bar_ended"
    NAME_RESTORED = "name_restored"
    REPORT_UPHELD = "report_upheld"
    REPORT_DISMISSED = "report_dismissed"
    VOIDED = "voided"


class Message(models.Model):
    """Waits for a player's next page, and is deleted when it is shown."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    news = models.CharField(max_length=20, choices=News)
    sanction = models.ForeignKey(Sanction, models.SET_NULL, null=True, related_name="+")
    # Copied from the sanction, whose row goes if it ends before the player is back.
    kind = models.CharField(max_length=10, choices=Kind, blank=True)
    reason = models.TextField(blank=True)
    report = models.ForeignKey(Report, models.CASCADE, null=True, related_name="+")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.news
