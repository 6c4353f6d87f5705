from django.db import models


class Progress(models.Model):
    """One row, which says how far the search has come."""

    # The id of the last `RatingChange` that has been looked at.
    change_id = models.BigIntegerField(default=0)
    # Until then, one process is working on the next changes.
    leased_until = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"up to change {self.change_id}"


class Graded(models.Model):
    """A rated match whose analysis has arrived, and whose players have yet to be examined with it."""

    match = models.ForeignKey("games.Match", models.CASCADE, related_name="+", db_index=False)

    def __str__(self) -> str:
        return f"match {self.match_id}"
