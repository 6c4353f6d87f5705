from collections.abc import Iterable

from django.conf import settings
from django.db import models

from games import naming

from .match import Match


class LeftWhy(models.TextChoices):
    RESIGNED = "resigned"
    TIMEOUT = "timeout"


class Result(models.TextChoices):
    WIN = "win"
    # A shared first place.
    DRAW = "draw"
    LOSS = "loss"
    ABORTED = "aborted"


def bot_mark(level: str) -> str:
    """Closed at both ends, so that no mark is part of another."""
    return f"<{level}>"


class Seat(models.Model):
    """A taken seat: a person's, or a bot's. A free seat has no row, nor has a table that was never dealt."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    index = models.PositiveSmallIntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="seats", db_index=False)
    bot = models.CharField(max_length=10, blank=True)
    seed = models.CharField(max_length=32, blank=True)
    # Kept for a player who has not yet accepted. A rematch's seats have no time of their own.
    invited = models.BooleanField(default=False)
    kept_until = models.DateTimeField(null=True)
    # Before the deal, and while a family's table waits: whether they had another match to finish when it last looked.
    busy = models.BooleanField(default=False, db_default=False)
    # Before the deal: the table's terms are not those that they last saw, so it waits for their word.
    must_agree = models.BooleanField(default=False, db_default=False)
    # Matches this player won in the run of rematches before this one.
    series_wins = models.PositiveIntegerField(default=0)

    away_since = models.DateTimeField(null=True)
    # At a family's table: whether a bot plays until they are back, and the ply at which another ended their pause.
    stand_in = models.BooleanField(default=False, db_default=False)
    no_pause_at_ply = models.PositiveIntegerField(null=True)
    timeouts_in_a_row = models.PositiveSmallIntegerField(default=0)
    # The timeouts in the latest round that had one, and that round's number.
    timeouts_in_round = models.PositiveSmallIntegerField(default=0, db_default=0)
    timeout_round = models.PositiveSmallIntegerField(default=0, db_default=0)
    # The number of the latest round whose score they have tapped past, counted from 1.
    scores_read = models.PositiveSmallIntegerField(default=0, db_default=0)
    # Whether they have ever taken the seat back from a bot.
    came_back = models.BooleanField(default=False, db_default=False)
    left_why = models.CharField(max_length=10, choices=LeftWhy, blank=True)
    left_ply = models.PositiveIntegerField(null=True)
    left_at = models.DateTimeField(null=True)

    # Written when the match ends. The figures are the side's; Daq Arba' has only a place.
    ended_at = models.DateTimeField(null=True)
    result = models.CharField(max_length=8, choices=Result, blank=True)
    place = models.PositiveSmallIntegerField(null=True)
    points = models.PositiveIntegerField(null=True)
    basras = models.PositiveIntegerField(null=True)
    rounds = models.PositiveSmallIntegerField(null=True)
    # The basras made with a jack, and the most that the side trailed by when a round ended. In a match that an earlier
    # release ended, they are None until it has been replayed.
    jack_basras = models.PositiveSmallIntegerField(null=True)
    behind_by = models.PositiveIntegerField(null=True)
    # Copies of the match's, so that a history is filtered within its index.
    preset = models.CharField(max_length=20, blank=True, default="")
    rated = models.BooleanField(null=True)
    in_team = models.BooleanField(null=True)
    # The `bot_mark` of each level that a person played against.
    bots_against = models.CharField(max_length=40, blank=True, default="", db_default="")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "index"], name="one_sitter_a_seat"),
            models.UniqueConstraint(fields=["match", "user"], name="one_seat_a_person"),
        ]
        indexes = [
            models.Index(
                fields=["user", "-ended_at", "result", "preset", "basras", "rated", "in_team", "bots_against"],
                name="seat_history",
            ),
            models.Index(
                fields=["match"],
                name="seat_to_replay",
                condition=models.Q(points__isnull=False, jack_basras__isnull=True),
            ),
        ]

    def __str__(self) -> str:
        return f"seat {self.index}"

    def note_bots_against(self, table: Iterable["Seat"], teams: bool) -> None:
        levels = {seat.bot for seat in table if seat.bot and not self.bot and self._faces(seat, teams)}
        self.bots_against = "".join(map(bot_mark, sorted(levels)))

    def _faces(self, other: "Seat", teams: bool) -> bool:
        return other.index % 2 != self.index % 2 if teams else other.index != self.index

    @property
    def index_in_rematch(self) -> int:
        """Everyone moves one seat on, so the lead changes and partners still face each other."""
        return (self.index + 1) % self.match.players

    @property
    def wins_with_this(self) -> int:
        return self.series_wins + (self.result == Result.WIN and not self.match.voided_at)

    @property
    def display_name(self) -> str:
        return self.user.display_name if self.user else naming.bot_name(self.bot)
