from itertools import compress

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import elo, naming
from games.features.clubs.models import Club
from games.models import Match
from games.models.match import new_code

from .formats.state import LOSS, Format, Meeting


class Stage(models.TextChoices):
    OPEN = "open"
    PLAYING = "playing"
    FINISHED = "finished"
    CANCELLED = "cancelled"


UNFINISHED = (Stage.OPEN, Stage.PLAYING)


class Tournament(models.Model):
    code = models.CharField(max_length=16, unique=True, default=new_code)
    name = models.CharField(_("name"), max_length=60)
    # In a club, all of the club's organisers run it. The evening cup has neither an organiser nor a club.
    organiser = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    club = models.ForeignKey(Club, models.PROTECT, null=True, related_name="+")
    format = models.CharField(max_length=12, choices=[(one.value, one.value) for one in Format])
    # As asked for until the start, and then as it will be played.
    rounds = models.PositiveSmallIntegerField()
    grace = models.PositiveSmallIntegerField(help_text="Seconds to come to a table.")
    real_cards = models.BooleanField()
    pairs = models.BooleanField()
    # Whether each round waits for the organiser.
    manual = models.BooleanField()
    # The fields of the form for a new table.
    table = models.JSONField()
    # When it begins by itself, if it does.
    starts_at = models.DateTimeField(null=True)
    reminded = models.BooleanField(default=False, db_default=False)
    # Whether everyone's list of tournaments shows it.
    listed = models.BooleanField(default=False, db_default=False)
    # Set for the evening cup alone, of which a day has one.
    cup_day = models.DateField(null=True, unique=True)

    status = models.CharField(max_length=10, choices=Stage, default=Stage.OPEN)
    round = models.PositiveSmallIntegerField(default=0)
    next_round_at = models.DateTimeField(null=True)
    # When a process must next look at it.
    due_at = models.DateTimeField(null=True)
    version = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)
    # It ended by itself for want of entrants or of play, which a correction can undo.
    cut_short = models.BooleanField(default=False, db_default=False)
    # It finished before places could be shared, and keeps the rules that gave its own.
    has_old_rules = models.BooleanField(default=False, db_default=False)

    class Meta:
        verbose_name, verbose_name_plural = _("tournament"), _("tournaments")
        indexes = [
            models.Index(fields=["due_at"], name="tournament_due", condition=models.Q(due_at__isnull=False)),
            models.Index(fields=["status", "starts_at"], name="tournament_starts"),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.code])

    @property
    def title(self) -> str:
        """Show this and not `name`, since the evening cup's is translated."""
        return gettext("The evening cup") if self.cup_day else self.name

    @property
    def is_over(self) -> bool:
        """By its results, and not because it was called off."""
        return self.status == Stage.FINISHED or self.cut_short

    @property
    def takes_results(self) -> bool:
        return self.status != Stage.CANCELLED or self.cut_short


class Entrant(models.Model):
    """A player, a fixed pair, with real cards a plain name, or in the evening cup a regular."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    name = models.CharField(max_length=60, blank=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    partner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    # A regular's id. Such an entrant has no name and no user.
    regular = models.CharField(max_length=16, blank=True, default="", db_default="")
    # False while the partner has yet to accept, and for someone who was removed before the start.
    complete = models.BooleanField(default=True)
    rating = models.FloatField(default=elo.START)
    withdrawn = models.BooleanField(default=False)
    # Withdrawn with no way back.
    removed = models.BooleanField(default=False)
    # The organiser has said that the account which came under this typed name is someone else's.
    is_name_only = models.BooleanField(default=False, db_default=False)
    disqualified = models.BooleanField(default=False, db_default=False)
    # These two are set once the tournament has finished.
    place = models.PositiveSmallIntegerField(null=True)
    on_podium = models.BooleanField(default=False)

    def __str__(self) -> str:
        if self.regular:
            return str(naming.bot_name(self.regular))
        return self.name or " + ".join(one.display_name for one in (self.user, self.partner) if one)

    @property
    def user_ids(self) -> list[int]:
        return [user_id for user_id in (self.user_id, self.partner_id) if user_id]


class How(models.TextChoices):
    """How a pairing was decided."""

    PLAYED = "played"
    TYPED = "typed"
    FORFEIT = "forfeit"
    BYE = "bye"


class Pairing(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="pairings", db_index=False)
    round = models.PositiveSmallIntegerField()
    slot = models.PositiveSmallIntegerField()
    first = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    second = models.ForeignKey(Entrant, models.CASCADE, null=True, related_name="+")
    # These three are as in a `Meeting`. `halves` is empty, and so is `how`, until it is decided.
    halves = models.JSONField(default=list)
    points = models.JSONField(default=list)
    leads = models.JSONField(default=list)
    how = models.CharField(max_length=8, choices=How, blank=True)
    # For a forfeit, whether each side came. In older rows it is empty, and the winner did.
    came = models.JSONField(default=list, db_default=[])

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "round", "slot"], name="one_pairing_a_slot")]

    def __str__(self) -> str:
        return f"round {self.round}, pairing {self.slot + 1}"

    def get_absolute_url(self) -> str:
        return reverse("pairing", args=[self.tournament.code, self.pk])

    @property
    def sides(self) -> list[Entrant]:
        return [self.first, self.second] if self.second else [self.first]

    @property
    def token(self) -> str:
        """A form sends this back, since a correction may change who is in a pairing."""
        return f"{self.first_id}-{self.second_id}"

    @property
    def meeting(self) -> Meeting:
        sides = (self.first_id, self.second_id) if self.second_id else (self.first_id,)
        points, leads = tuple(self.points or (0, 0)), tuple(self.leads or (0, 0))
        came: tuple[int, ...] = ()
        missed: tuple[int, ...] = ()
        if any(leads) or self.how in (How.PLAYED, How.TYPED):
            came = sides
        elif self.how == How.FORFEIT:
            came = tuple(compress(sides, self.came or self.halves))
            missed = tuple(one for one, own in zip(sides, self.halves, strict=True) if own == LOSS and one not in came)
        halves = tuple(self.halves) or None
        return Meeting(self.round, self.slot, sides, halves, points, leads, came=came, missed=missed)


class Game(models.Model):
    """A pairing's table. A drawn knockout has several."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="+")
    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="games")
    # Whether the pairing's second side has the first seat.
    swapped = models.BooleanField()
    # Written as the match ends, in the pairing's order. Only a match that was played out has points.
    halves = models.JSONField(default=list)
    points = models.JSONField(default=list)
    # For each side, whether it forfeited only because it was banned or in another match. Empty if it was played.
    excused = models.JSONField(default=list, db_default=[])
    # For each side: whether it came to a match that was not played, and whether it timed out of one without a move.
    came = models.JSONField(default=list, db_default=[])
    idle = models.JSONField(default=list, db_default=[])
    ended = models.BooleanField(default=False)
    # Set when the pairing has taken it in. So a match's end never waits for the tournament's lock.
    counted = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["pairing"], condition=models.Q(counted=False), name="one_table_a_pairing")
        ]

    def __str__(self) -> str:
        return f"match {self.match_id}"
