from django.conf import settings
from django.db import models

from games import elo
from games.engine.rules import Rules


class Pool(models.TextChoices):
    DUEL = "duel"
    PARTNERS = "partners"
    TABLE = "table"

    @classmethod
    def of(cls, rules: Rules) -> "Pool":
        return cls.PARTNERS if rules.teams else cls.DUEL if rules.players == 2 else cls.TABLE


class Rating(models.Model):
    """A player's rating in one pool. The row exists once a rated match has changed it."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="ratings", db_index=False)
    pool = models.CharField(max_length=10, choices=Pool)
    value = models.FloatField(default=elo.START)
    matches = models.PositiveIntegerField(default=0)
    last_played_at = models.DateTimeField()
    # These follow from `matches` and from the account. They are columns so that a board reads one index.
    provisional = models.BooleanField(default=True)
    hidden = models.BooleanField(default=False)
    # The first day of the latest month with a rated match, and the sum of that month's changes.
    month = models.DateField()
    month_gain = models.FloatField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "pool"], name="one_rating_a_pool")]
        # One for each board, in its order and holding every column that it filters on.
        indexes = [
            models.Index(
                fields=["pool", "provisional", "-value", "id", "last_played_at", "hidden"],
                condition=models.Q(hidden=False),
                name="board_all_time",
            ),
            models.Index(
                fields=["pool", "month", "-month_gain", "id", "hidden"],
                condition=models.Q(hidden=False),
                name="board_this_month",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.value:.0f}{'?' if self.provisional else ''}"


class RatingChange(models.Model):
    match = models.ForeignKey("games.Match", models.PROTECT, related_name="rating_changes", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="rating_changes", db_index=False)
    pool = models.CharField(max_length=10, choices=Pool)
    # The player's rated matches in this pool before this one, which also orders their changes.
    matches_before = models.PositiveIntegerField()
    before = models.FloatField()
    after = models.FloatField()
    k = models.PositiveSmallIntegerField()
    score = models.FloatField()
    expected = models.FloatField()
    created_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "user"], name="one_change_a_match"),
            models.UniqueConstraint(fields=["user", "pool", "matches_before"], name="changes_in_order"),
        ]

    def __str__(self) -> str:
        return f"{self.delta:+.2f}"

    @property
    def delta(self) -> float:
        return self.after - self.before

    @property
    def shown_delta(self) -> int:
        """The difference between the two ratings as pages show them."""
        return round(self.after) - round(self.before)
