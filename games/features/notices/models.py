from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models import Match


class Kind(models.TextChoices):
    CHALLENGE = "challenge"
    REMATCH = "rematch"
    TABLE = "table"
    TURN = "turn"
    TOURNAMENT = "tournament"
    # These two are news, which goes once its table has been opened.
    DECLINED = "declined"
    RESULT = "result"


NEWS = (Kind.DECLINED, Kind.RESULT)


class Notice(models.Model):
    """Something at a table that waits for a player. It holds no words, so it follows languages and names."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=12, choices=Kind)
    # A turn's ply, or the number of people seated. When it rises, the player is told again.
    step = models.PositiveIntegerField(default=0)
    # A quiet notice is listed, but does not pop up and is not pushed.
    quiet = models.BooleanField(default=False)
    # The reminder that a slow table's turn is about to run out.
    urgent = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "match", "kind"], name="one_notice_of_a_kind")]
        indexes = [models.Index(fields=["kind", "created_at"], name="notices_by_age")]

    def __str__(self) -> str:
        return self.kind


class PushKey(models.Model):
    """One row: the key with which every process signs its pushes."""

    pem = models.TextField()

    def __str__(self) -> str:
        return "the push key"


class Subscription(models.Model):
    """A browser that takes pushes, for as long as its session lasts."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    session_key = models.CharField(max_length=40, db_index=True)
    endpoint = models.CharField(max_length=2000, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)

    def __str__(self) -> str:
        return f"subscription {self.pk}"


class Push(models.Model):
    """A notice on its way to one browser."""

    notice = models.ForeignKey(Notice, models.CASCADE, related_name="+")
    # With no constraint, so that a browser that unsubscribes at the same moment cannot fail a move.
    subscription = models.ForeignKey(Subscription, models.DO_NOTHING, db_constraint=False, related_name="+")
    # In the future while a process is sending it, and between tries.
    due_at = models.DateTimeField(db_index=True)
    tries = models.PositiveSmallIntegerField(default=0)

    class Meta:
        verbose_name_plural = "pushes"

    def __str__(self) -> str:
        return f"push {self.pk}"
