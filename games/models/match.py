"""A match, with every deck and move. Its row is made when its table opens."""

import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.engine.presets import RULES_VERSION
from games.engine.rules import Rules
from games.engine.shuffle import SECRET_BYTES
from games.engine.stored_presets import stored_preset

from .rating import Pool

# Without the letters that look like digits, since links get read aloud and retyped.
_CODE_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"


class Status(models.TextChoices):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"
    ABORTED = "aborted"


class EndReason(models.TextChoices):
    PLAYED = "played"
    RESIGNED = "resigned"
    TIMEOUT = "timeout"
    # Aborted after the deal, because no person ever moved.
    UNPLAYED = "unplayed"
    # Aborted after the deal, because a match with no clock running lay untouched for days.
    ABANDONED = "abandoned"
    # Aborted before the deal.
    EXPIRED = "expired"
    CANCELLED = "cancelled"


class Unrated(models.TextChoices):
    """Why a table that asked to be rated is not."""

    LUCK = "luck"
    NO_CLOCK = "no_clock"
    SLOW = "slow"
    OWN_RULES = "own_rules"
    BOTS = "bots"
    BARRED = "barred"
    GUEST = "guest"
    PAIR_LIMIT = "pair_limit"
    # Against the regulars: the rules or the seating do not suit, or the player has another such match to finish.
    NOT_HOUSE = "not_house"
    UNFINISHED = "unfinished"


class Vacated(models.TextChoices):
    """Why someone lost their seat before the deal, other than by standing up."""

    REMOVED = "removed"
    # They did not accept an invitation or a rematch, or come to it, in time.
    LAPSED = "lapsed"
    DECLINED = "declined"
    # They stayed at a quick match that someone else left, or never came to.
    STRANDED = "stranded"
    # They may no longer sit there, as after a block or after leaving its club.
    BARRED = "barred"


class Author(models.TextChoices):
    PERSON = "person"
    TIMEOUT = "timeout"
    BOT = "bot"
    # An owed card in Daq Arba', which pays itself.
    OWED = "owed"


def new_code() -> str:
    return "".join(secrets.choice(_CODE_ALPHABET) for _ in range(16))


def new_secret() -> str:
    return secrets.token_hex(SECRET_BYTES)


class Match(models.Model):
    code = models.CharField(max_length=16, unique=True, default=new_code)
    rules_version = models.PositiveSmallIntegerField(default=RULES_VERSION)
    preset = models.CharField(max_length=20)
    # The fields of the preset that this match plays differently.
    preset_changes = models.JSONField(default=dict, db_default={})
    players = models.PositiveSmallIntegerField()
    teams = models.BooleanField()
    jokers = models.PositiveSmallIntegerField()
    target = models.PositiveSmallIntegerField()
    pace = models.PositiveSmallIntegerField(help_text="Seconds per turn; 0 for no clock.")
    days = models.PositiveSmallIntegerField(default=0, db_default=0, help_text="Days per turn, at a slow table.")
    listed = models.BooleanField()
    # False if the origin decides (`Origin.shows_rated`), and for tables that were opened while a link-only match was
    # promised to stay out of public histories.
    public_if_rated = models.BooleanField(default=True, db_default=False)
    wants_rated = models.BooleanField()
    rated = models.BooleanField(default=False)
    unrated_because = models.CharField(max_length=12, choices=Unrated, blank=True)
    # The name of its `Origin`, which decides who may sit and when it deals.
    origin = models.CharField(max_length=20, default="table", db_default="table")
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    rematch_of = models.OneToOneField("self", models.SET_NULL, null=True, related_name="rematch")
    secret = models.CharField(max_length=2 * SECRET_BYTES, default=new_secret)

    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    end_reason = models.CharField(max_length=10, choices=EndReason, blank=True)
    ply = models.PositiveIntegerField(default=0)
    # The plies at which a hint was shown. None if the match was dealt before that was noted.
    hinted = models.JSONField(null=True, default=list)
    # Rises with every change to the match or its seats, so a copy held in memory can be checked in one read.
    version = models.PositiveIntegerField(default=0)
    # When the ticker must next act, and whether that is a person's turn clock running out.
    due_at = models.DateTimeField(null=True)
    on_clock = models.BooleanField(default=False)
    # While a family's table waits in play: when it is called off. In a pause: since when, and the caller's seat.
    waits_until = models.DateTimeField(null=True)
    paused_at = models.DateTimeField(null=True)
    paused_by = models.PositiveSmallIntegerField(null=True)

    created_at = models.DateTimeField(default=timezone.now)
    # While waiting: when the table closes, and since when it has been full with every page connected.
    # In a house match, `expires_at` later says when the player's absence ends it.
    expires_at = models.DateTimeField(null=True)
    ready_at = models.DateTimeField(null=True)
    # How often its terms changed before the deal.
    revision = models.PositiveIntegerField(default=0, db_default=0)
    # A `Vacated` for each user id, so that the table can say what happened.
    vacated = models.JSONField(default=dict, db_default={})
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    # When an operator voided it. It stays `rated`, and keeps its result and its rating changes.
    voided_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name = _("match")
        verbose_name_plural = _("matches")
        indexes = [
            models.Index(fields=["due_at"], name="match_due", condition=models.Q(due_at__isnull=False)),
            models.Index(fields=["status", "-id"], name="match_by_status"),
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.code])

    @property
    def rules(self) -> Rules:
        """Raises UnknownRulesError for a match that a later version stored."""
        preset = stored_preset(self.rules_version, self.preset, self.preset_changes)
        return Rules(preset, self.players, self.teams, self.jokers, self.target)

    @property
    def pool(self) -> Pool:
        return Pool.of(self.rules, self.rated and self.seats.exclude(bot="").exists())

    @property
    def has_ended(self) -> bool:
        return self.status in (Status.FINISHED, Status.ABORTED)


class Round(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    deck = models.CharField(max_length=200)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="one_deck_a_round")]

    def __str__(self) -> str:
        return f"round {self.number + 1}"


class Move(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="moves", db_index=False)
    # How many moves came before this one.
    ply = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    text = models.CharField(max_length=200)
    author = models.CharField(max_length=8, choices=Author)
    made_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "ply"], name="one_move_a_ply")]

    def __str__(self) -> str:
        return self.text
