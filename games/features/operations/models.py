from datetime import datetime

from django.db import models
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

LONGEST_ANNOUNCEMENT = 240


class Announcement(models.Model):
    arabic = models.CharField(_("Arabic text"), max_length=LONGEST_ANNOUNCEMENT)
    english = models.CharField(_("English text"), max_length=LONGEST_ANNOUNCEMENT)
    ends_at = models.DateTimeField(
        _("Shown until"),
        null=True,
        blank=True,
        help_text=_("The time is in UTC. Leave it empty to show the announcement until you delete it."),
    )
    # Moves on when the text changes, so that players who closed the old text see the new one.
    written_at = models.DateTimeField(_("Written at"), default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("announcement")
        verbose_name_plural = _("announcements")

    def __str__(self) -> str:
        return Truncator(self.text).chars(60)

    def has_ended(self, now: datetime) -> bool:
        return self.ends_at is not None and self.ends_at <= now

    @property
    def text(self) -> str:
        return self.arabic if get_language() == "ar" else self.english

    @property
    def stamp(self) -> int:
        """What a browser keeps of the latest announcement that was closed in it."""
        return int(self.written_at.timestamp() * 1000)


class Day(models.Model):
    """The totals of one day, stored once the day is over."""

    date = models.DateField(primary_key=True)
    players = models.PositiveIntegerField(default=0)
    sign_ups = models.PositiveIntegerField(default=0)
    matches = models.PositiveIntegerField(default=0)
    # Only the latest day's are read. Every match up to this id is counted, except those that had not ended yet.
    last_match_id = models.BigIntegerField(default=0)
    unended_match_ids = models.JSONField(default=list)

    class Meta:
        verbose_name = _("activity by day")
        verbose_name_plural = _("activity by day")
        default_permissions = ["view"]

    def __str__(self) -> str:
        return self.date.isoformat()
