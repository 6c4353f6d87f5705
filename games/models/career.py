"""What a player's ended matches add up to. These follow from the seats, and are stored so that a profile costs the
same however long the career."""

from django.conf import settings
from django.db import models


class Tally(models.Model):
    played = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.wins}-{self.draws}-{self.losses}"


class Career(Tally):
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    # The length of the history. Matches that count for nothing else count here.
    ended = models.PositiveIntegerField(default=0)
    last_ended_at = models.DateTimeField(null=True)
    # Rated matches that are not public for good. A profile looks for them only if there are any.
    withheld = models.PositiveIntegerField(default=0, db_default=0)
    left = models.PositiveIntegerField(default=0)
    basras = models.PositiveIntegerField(default=0)
    rounds = models.PositiveIntegerField(default=0)
    streak = models.PositiveIntegerField(default=0)
    best_streak = models.PositiveIntegerField(default=0)

    @property
    def basras_a_round(self) -> float | None:
        return self.basras / self.rounds if self.rounds else None

    @property
    def percent_won(self) -> int:
        return round(100 * self.wins / self.played)

    @property
    def percent_finished(self) -> int:
        """Rounded down, so that 100 means never having left."""
        return 100 * (self.played - self.left) // self.played


class Rivalry(Tally):
    """A player's record against one person, or one level of bot."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    opponent = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+", db_index=False)
    bot = models.CharField(max_length=10, blank=True)
    # Each record is kept twice: whole for the player, and for everyone else with the matches that are public for good.
    public = models.BooleanField()
    # Those of the wins that were in rated matches against the regulars.
    house_wins = models.PositiveIntegerField(default=0, db_default=0)
    # When the first of the wins ended. In a row of an earlier release, it is None until that has been looked up.
    first_won_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name_plural = "rivalries"
        constraints = [
            models.UniqueConstraint(fields=["user", "opponent", "bot", "public"], name="one_record_a_rival"),
            # The first one lets any number of rows through whose opponent is NULL.
            models.UniqueConstraint(
                fields=["user", "bot", "public"], condition=models.Q(opponent__isnull=True), name="one_record_a_bot"
            ),
        ]
        indexes = [
            models.Index(fields=["user", "public", "-played", "id"], name="most_played_rivals"),
            models.Index(
                fields=["user"], name="rivalry_to_date", condition=models.Q(wins__gt=0, first_won_at__isnull=True)
            ),
        ]
