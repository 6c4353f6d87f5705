from django.db import models

from .seat import Seat


class RoundEvidence(models.Model):
    """What one person's own choices in one round say of their level.

    Whose it is, when it was played and whether it counts are read from the seat, so they cannot fall behind.
    """

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveSmallIntegerField()
    is_duel = models.BooleanField()
    # The fields of `games.analysis.level.choices.Evidence`, in order.
    sums = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "number"], name="evidence_once_a_round")]

    def __str__(self) -> str:
        return f"round {self.number + 1}"
