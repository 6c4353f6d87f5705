"""The top of each past month's board, and the zone in which months were counted."""

from django.db import models

from .rating import Rating


class Calendar(models.Model):
    """One row: the time zone in which every stored sum of a day or a month was counted."""

    zone = models.CharField(max_length=64, default="UTC")

    def __str__(self) -> str:
        return self.zone


class ClosedMonth(models.Model):
    """A month whose results have been stored, even if there were none."""

    month = models.DateField(primary_key=True)

    def __str__(self) -> str:
        return f"{self.month:%Y-%m}"


class MonthResult(models.Model):
    """More are kept than are shown, so that the next moves up when a winner is barred or their matches are voided."""

    rating = models.ForeignKey(Rating, models.CASCADE, related_name="+", db_index=False)
    # The month's first day.
    month = models.DateField()
    gain = models.FloatField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["rating", "month"], name="one_result_a_month")]
        indexes = [models.Index(fields=["month"], name="results_of_a_month")]

    def __str__(self) -> str:
        return f"{self.month:%Y-%m} {self.gain:+.0f}"
