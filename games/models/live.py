"""What the server processes tell each other through the database. Only `Uptime` outlives them."""

from django.conf import settings
from django.db import models

from .match import Match


class Process(models.Model):
    """A running server, and when its ticker last stamped it."""

    id = models.UUIDField(primary_key=True)
    beat_at = models.DateTimeField()
    # The version that its pages give when they open a socket.
    page_version = models.CharField(max_length=10, default="", db_default="")

    def __str__(self) -> str:
        return str(self.id)


class Uptime(models.Model):
    """One row: the time until which the site is known to have run, or to have made up for not running."""

    until = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.until)


class Presence(models.Model):
    """A person's sockets on one process: at one table, or with no match, on other pages."""

    process = models.ForeignKey(Process, models.CASCADE, db_constraint=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")
    sockets = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"{self.sockets} sockets"


class Seeking(models.TextChoices):
    # On quick match's page, for as long as it takes.
    WAITING = "waiting"
    # For a few seconds after pressing Play.
    LOOKING = "looking"
    # Behind a match against the regulars. Such a seeker is never seated without being asked.
    BEHIND = "behind"


class Seek(models.Model):
    """A player looking for people to play, and the open table at which they have been seated, if any."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    preset = models.CharField(max_length=20)
    teams = models.BooleanField(default=False, db_default=False)
    how = models.CharField(max_length=8, choices=Seeking, default="waiting", db_default="waiting")
    rating = models.FloatField()
    # What a provisional player's level adds to that in pairing. Nobody else may be shown it.
    lean = models.FloatField(default=0, db_default=0)
    # Those who cannot play rated matches are paired only with each other.
    rated = models.BooleanField(default=True, db_default=True)
    started_at = models.DateTimeField()
    seen_at = models.DateTimeField()
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return self.preset

    @property
    def strength(self) -> float:
        return self.rating + self.lean
