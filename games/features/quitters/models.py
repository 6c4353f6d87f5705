from django.conf import settings
from django.db import models


class Offence(models.TextChoices):
    NO_SHOW = "no_show"
    RESIGNED = "resigned"
    TIMEOUT = "timeout"


class Quitter(models.Model):
    """A player's strikes as they stood after the latest one. A player who has never had one has no row."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    strikes = models.PositiveSmallIntegerField(default=0)
    offence = models.CharField(max_length=10, choices=Offence)
    struck_at = models.DateTimeField()
    warned = models.BooleanField(default=False)
    kept_out_until = models.DateTimeField(null=True)
    # Each `Strike` since time alone would have faded them all, to count them again when a match is voided.
    history = models.JSONField(default=list, db_default=[])

    def __str__(self) -> str:
        return f"{self.strikes} strikes"


class LastOutage(models.Model):
    """One row, which says when players were last cut off through no fault of their own."""

    ended_at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.ended_at)
