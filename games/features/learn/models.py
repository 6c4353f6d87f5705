from django.conf import settings
from django.db import models

from games.models import Match


class FinishedLesson(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    lesson = models.CharField(max_length=20)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "lesson"], name="lesson_finished_once")]

    def __str__(self) -> str:
        return self.lesson


class PuzzleRating(models.Model):
    """A puzzle that nobody has tried has no row, and the rating that it was shipped with."""

    puzzle = models.CharField(max_length=10, primary_key=True)
    rating = models.FloatField()
    tries = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.puzzle


class Solver(models.Model):
    """A player's puzzle rating, which has nothing to do with their Elo."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    rating = models.FloatField()
    tries = models.PositiveIntegerField(default=0)
    solved = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.rating:.0f}"


class FirstTry(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    puzzle = models.CharField(max_length=10)
    solved = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "puzzle"], name="one_first_try")]

    def __str__(self) -> str:
        return self.puzzle


class RevisitedMistake(models.Model):
    """A mistake from a match whose answer its player has found or been shown."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    # The position after the mistake.
    ply = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "match", "ply"], name="mistake_revisited_once")]

    def __str__(self) -> str:
        return f"move {self.ply}"
