from django.db import models

from .match import Match
from .upload import Upload


class Analysis(models.Model):
    """The grades and the luck of one ended match or one upload, worked out a few moves at a time."""

    match = models.OneToOneField(Match, models.CASCADE, null=True, related_name="+")
    upload = models.OneToOneField(Upload, models.CASCADE, null=True, related_name="+")
    # The version of the grading that made it.
    version = models.PositiveSmallIntegerField()
    # What the workers replay, without the players' names; emptied when they are done.
    record = models.TextField(blank=True)
    moves = models.PositiveIntegerField()
    graded = models.PositiveIntegerField(default=0)
    grades = models.JSONField(default=list)
    chances = models.JSONField(default=list)
    # The luck of each deal before the move `luck_until`, which is behind `graded` only in an older analysis.
    luck = models.JSONField(default=list)
    luck_until = models.PositiveIntegerField(default=0)
    # What it says of the whole match, once it is done. Its rounds are stored in the same transaction.
    summary = models.JSONField(null=True)
    # When a process may take the next moves; in the future while one holds the lease. None once done or given up.
    due_at = models.DateTimeField(null=True)
    failures_in_a_row = models.PositiveSmallIntegerField(default=0)

    class Meta:
        verbose_name_plural = "analyses"
        indexes = [models.Index(fields=["due_at"], name="analysis_due", condition=models.Q(due_at__isnull=False))]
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
    def is_running(self) -> bool:
        return self.due_at is not None


class AnalysedRound(models.Model):
    """One round's share of a finished analysis, so that a review need not load the rest."""

    analysis = models.ForeignKey(Analysis, models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveSmallIntegerField()
    grades = models.JSONField()
    # At the deal, and then after each move.
    chances = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["analysis", "number"], name="one_share_a_round")]

    def __str__(self) -> str:
        return f"round {self.number + 1}"
