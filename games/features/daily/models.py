from datetime import datetime

from django.conf import settings
from django.db import models
from django.urls import reverse

from basra_site.web.dates import site_date
from games.engine.cards import Cards
from games.engine.rules import Rules
from games.engine.shuffle import Shuffle
from games.models import Match
from games.models.match import new_secret

OPPONENT = "expert"
BOARDS = (1, 2, 3)


class Day(models.Model):
    """A day on which the site ran. One on which it was down has no row, and counts for nothing."""

    date = models.DateField(primary_key=True)
    # The site's preset when the day was made. A later change of that setting leaves it.
    preset = models.CharField(max_length=16, default="classic", db_default="classic")
    # Earlier versions voided a day on which the bots were upgraded. No new day is void.
    void = models.BooleanField(default=False)
    # Whether its scores have been stored.
    closed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.date.isoformat()

    def get_absolute_url(self) -> str:
        return reverse("daily_day", args=[self.date])

    @property
    def rules(self) -> Rules:
        return Rules.of(self.preset, target=0)

    def has_ended(self, now: datetime | None = None) -> bool:
        """A closed day stays over, even if a new time zone or a corrected clock brings its date back."""
        return self.closed or self.date < site_date(now)


class Board(models.Model):
    day = models.ForeignKey(Day, models.CASCADE, related_name="boards", db_index=False)
    number = models.PositiveSmallIntegerField()
    secret = models.CharField(max_length=64, default=new_secret)
    # Set when someone first plays it, until each bot level has.
    awaits_bots = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "number"], name="one_board_a_number")]
        indexes = [models.Index(fields=["id"], name="boards_awaiting_bots", condition=models.Q(awaits_bots=True))]

    def __str__(self) -> str:
        return f"{self.day_id}, board {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("daily_board", args=[self.day_id, self.number])

    @property
    def seat(self) -> int:
        """The player's. They lead the odd boards."""
        return 1 - self.number % 2

    @property
    def shuffle(self) -> Shuffle:
        return Shuffle(bytes.fromhex(self.secret), ("", ""))

    @property
    def deck(self) -> Cards:
        return self.shuffle.deck(self.day.rules, 0)


class Attempt(models.Model):
    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="+")
    board = models.ForeignKey(Board, models.CASCADE, related_name="attempts", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    practice = models.BooleanField()
    # The player's points less the bot's. None until it is finished, and for good if the day ended first.
    result = models.SmallIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["board", "user"], condition=models.Q(practice=False), name="one_try_a_board"
            )
        ]
        indexes = [models.Index(fields=["board", "practice", "result"], name="field_of_a_board")]

    def __str__(self) -> str:
        return f"match {self.match_id}"


class Reply(models.Model):
    """The bot's move after one line of play on a board."""

    board = models.ForeignKey(Board, models.CASCADE, related_name="+", db_index=False)
    # A digest of the moves before it.
    line = models.CharField(max_length=32)
    move = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["board", "line"], name="one_reply_a_line")]

    def __str__(self) -> str:
        return self.line


class BotRound(models.Model):
    """What one level made of the player's seat."""

    board = models.ForeignKey(Board, models.CASCADE, related_name="bot_rounds", db_index=False)
    level = models.CharField(max_length=10)
    result = models.SmallIntegerField()
    moves = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["board", "level"], name="one_round_a_level")]

    def __str__(self) -> str:
        return self.level


class Score(models.Model):
    """A player's score for a day that is closed."""

    day = models.ForeignKey(Day, models.CASCADE, related_name="+", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    value = models.FloatField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "user"], name="one_score_a_day")]

    def __str__(self) -> str:
        return f"{self.value:.1f}"


class Streak(models.Model):
    """How many days in a row a player had finished all the boards, as of the last such day."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    length = models.PositiveIntegerField()
    last_day = models.DateField()

    def __str__(self) -> str:
        return str(self.length)
