from django.conf import settings
from django.db import models

from .match import Match
from .packed import PackedField
from .upload import Upload


class Analysis(models.Model):
    """The analysis of one ended match or one upload: its place in the queue, how far it has got, and its summary."""

    match = models.OneToOneField(Match, models.CASCADE, null=True, related_name="+")
    upload = models.OneToOneField(Upload, models.CASCADE, null=True, related_name="+")
    # The version of the grading that made it.
    version = models.PositiveSmallIntegerField()
    moves = models.PositiveIntegerField()
    graded = models.PositiveIntegerField(default=0)
    # Each deal before this move has its luck. It is behind `graded` only in an older analysis.
    luck_until = models.PositiveIntegerField(default=0)
    # The grades before this move have their choices too. Work goes on from here, since it is never ahead of those two.
    choices_until = models.PositiveIntegerField(default=0, db_default=0)
    # What it says of the whole match, once it is done.
    summary = PackedField(null=True)

    # When a process may take the next moves; in the future while one holds the lease. None once done or given up.
    due_at = models.DateTimeField(null=True)
    failures_in_a_row = models.PositiveSmallIntegerField(default=0)
    # The lowest goes first. `games.services.review.queue` explains it.
    place = models.PositiveIntegerField(default=0)
    # These two are None once it has left the queue.
    asked_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", db_index=False)
    open_until = models.DateTimeField(null=True)

    class Meta:
        verbose_name_plural = "analyses"
        indexes = [
            models.Index(fields=["place", "-id"], name="analysis_queue", condition=models.Q(due_at__isnull=False)),
            models.Index(fields=["open_until"], name="analysis_open", condition=models.Q(open_until__isnull=False)),
            models.Index(fields=["asked_by"], name="analysis_asked", condition=models.Q(asked_by__isnull=False)),
        ]
        constraints = [
            models.CheckConstraint(
                name="analysis_of_one_thing",
                condition=models.Q(match__isnull=True, upload__isnull=False)
                | models.Q(match__isnull=False, upload__isnull=True),
            )
        ]

    def __str__(self) -> str:
        return f"{self.graded} of {self.moves} moves"

    @property
    def is_done(self) -> bool:
        return self.graded == self.moves

    @property
    def has_failed(self) -> bool:
        return self.due_at is None and not self.is_done

    @property
    def has_luck(self) -> bool:
        return self.luck_until == self.moves

    @property
    def is_complete(self) -> bool:
        return self.choices_until == self.moves

    @property
    def is_running(self) -> bool:
        return self.due_at is not None


class AnalysedRound(models.Model):
    """All that an analysis has found in one round, so far."""

    analysis = models.ForeignKey(Analysis, models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveSmallIntegerField()
    # The fields of `games.services.review.job.Graded`, by name.
    findings = PackedField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["analysis", "number"], name="one_share_a_round")]

    def __str__(self) -> str:
        return f"round {self.number + 1}"


class Backfill(models.Model):
    """How far the search for older matches to analyse has got, under one version of the grading."""

    version = models.PositiveSmallIntegerField(primary_key=True)
    # The matches with a lower id are still to be looked at.
    before = models.PositiveBigIntegerField()

    def __str__(self) -> str:
        return f"before match {self.before}"
