from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models import Match


class Notice(models.Model):
    """Something that waits for a player, or news for them. It holds no words, so it follows languages and names."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    kind = models.CharField(max_length=30)
    # It is about a table, or else about the thing with this id, which its kind can find.
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")
    about = models.PositiveBigIntegerField(default=0)
    # Tells apart a player's notices of one kind about one thing.
    part = models.PositiveBigIntegerField(default=0)
    # The player whom it is from, if it is from one. A block between the two hides it.
    who = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    # A turn's ply, or the number of people seated. When it rises, the player is told again.
    step = models.PositiveIntegerField(default=0)
    # A quiet notice is listed, but does not pop up and is not pushed. It becomes so once its player has seen it.
    quiet = models.BooleanField(default=False)
    # The reminder that a slow table's turn is about to run out.
    urgent = models.BooleanField(default=False)
    # Whether the inbox has shown its words.
    was_listed = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "match", "kind", "part"], name="one_notice_at_a_table"),
            models.UniqueConstraint(
                fields=["kind", "about", "part", "user"], condition=models.Q(match=None), name="one_notice_of_a_thing"
            ),
        ]

    def __str__(self) -> str:
        return self.kind


class SeekAlert(models.Model):
    """A player who has asked to be told when someone is looking for a match."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    # They are told of nobody until then.
    quiet_until = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.quiet_until.isoformat()


class PushKey(models.Model):
    """One row: the key with which every process signs its pushes."""

    pem = models.TextField()

    def __str__(self) -> str:
        return "the push key"


class PushToken(models.Model):
    """The signed token that every process shows one push service. Apple asks for a new one once an hour at most."""

    service = models.CharField(max_length=300, unique=True)
    sender = models.TextField()
    authorization = models.TextField()
    made_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.service


class Subscription(models.Model):
    """A browser that takes pushes, for as long as its session lasts."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    session_key = models.CharField(max_length=40, db_index=True)
    endpoint = models.CharField(max_length=2000, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    # Its service has asked for nothing more to be sent until then.
    paused_until = models.DateTimeField(null=True)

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
