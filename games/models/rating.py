from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from games import elo
from games.engine.rules import Rules

# A rank needs this many independent opponents, once the site has this many rated players.
INDEPENDENT_OPPONENTS = 2
PLAYERS_FOR_THE_RULE = 10
# A rank also needs a rated match this recent.
ACTIVE_DAYS = 90
# The month's board needs more than this. A smaller gain would be shown as nothing.
LEAST_GAIN = 0.5
RECENT_MATCHES = 10


class Pool(models.TextChoices):
    DUEL = "duel"
    PARTNERS = "partners"
    TABLE = "table"
    # Against the regulars.
    HOUSE = "house"

    @classmethod
    def of(cls, rules: Rules, rated_with_bots: bool = False) -> "Pool":
        """The regulars are the only bots that sit at a rated table."""
        if rated_with_bots:
            return cls.HOUSE
        return cls.PARTNERS if rules.teams else cls.DUEL if rules.players == 2 else cls.TABLE


# For ratings and their entries. Whatever is about meeting people reads only these.
AGAINST_PEOPLE = ~models.Q(pool=Pool.HOUSE)


class Rating(models.Model):
    """A player's rating in one pool. The row exists once a rated match has changed it."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="ratings", db_index=False)
    pool = models.CharField(max_length=10, choices=Pool)
    value = models.FloatField(default=elo.START)
    # A voided match moves from the first count to the second, and counts for none of the figures below.
    matches = models.PositiveIntegerField(default=0)
    voided = models.PositiveIntegerField(default=0, db_default=0)
    last_played_at = models.DateTimeField()
    # These follow from `matches` and from the account. They are columns so that a board reads one index.
    provisional = models.BooleanField(default=True)
    hidden = models.BooleanField(default=False)
    # The first day of the latest month with a rated match, and the sum of that month's changes.
    month = models.DateField()
    month_gain = models.FloatField(default=0)
    peak = models.FloatField(default=elo.START, db_default=elo.START)
    # The changes of the latest matches, oldest first.
    recent = models.JSONField(default=list, db_default=[])

    # The ids of the people who sat in every one of these matches.
    companions = models.JSONField(default=list, db_default=[])
    # The ids of as many independent opponents as a rank needs. All of a player's ratings hold the same.
    independents = models.JSONField(default=list, db_default=[])
    # Whether the player is ranked without them. Everyone is, until the site has enough players for the rule.
    exempt = models.BooleanField(default=True, db_default=True)
    # A rank held only on a month's board when the rule began is exempt on that board alone.
    exempt_month = models.DateField(null=True)
    # Whether only the lack of independent opponents keeps it unranked, on each board. See `set_flags`.
    held_back = models.BooleanField(default=False, db_default=False)
    held_back_in_month = models.BooleanField(default=False, db_default=False)

    class Meta:
        verbose_name = _("rating")
        verbose_name_plural = _("ratings")
        constraints = [models.UniqueConstraint(fields=["user", "pool"], name="one_rating_a_pool")]
        # One for each board, in its order and holding every column that it filters on.
        indexes = [
            models.Index(
                fields=["pool", "provisional", "held_back", "-value", "id", "last_played_at", "hidden"],
                condition=models.Q(hidden=False),
                name="board_all_time",
            ),
            models.Index(
                fields=["pool", "month", "held_back_in_month", "-month_gain", "id", "hidden"],
                condition=models.Q(hidden=False),
                name="board_this_month",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.value:.0f}{'?' if self.provisional else ''}"

    @property
    def opponents_needed(self) -> int:
        return 0 if self.exempt else INDEPENDENT_OPPONENTS - len(self.independents)

    def set_flags(self) -> None:
        """Work out the columns that the boards' indexes need from the others."""
        self.provisional = self.matches < elo.PROVISIONAL_MATCHES
        self.held_back = bool(self.opponents_needed) and not self.provisional
        self.held_back_in_month = bool(self.opponents_needed) and self.exempt_month != self.month


class RatingEntry(models.Model):
    """One step in the history of a rating. Entries are only ever added."""

    pool = models.CharField(max_length=10, choices=Pool)
    # How many changes, and how many refunds, this rating had before. Together they order its history.
    matches_before = models.PositiveIntegerField()
    voided_before = models.PositiveIntegerField(default=0, db_default=0)
    before = models.FloatField()
    after = models.FloatField()
    created_at = models.DateTimeField()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.delta:+.2f}"

    @property
    def delta(self) -> float:
        return self.after - self.before

    @property
    def shown_delta(self) -> int:
        """The difference between the two ratings as pages show them."""
        return round(self.after) - round(self.before)

    @property
    def position(self) -> int:
        return self.matches_before + self.voided_before

    @property
    def counted_before(self) -> int:
        """The rating's `matches` just before this entry."""
        return self.matches_before - self.voided_before


class RatingChange(RatingEntry):
    match = models.ForeignKey("games.Match", models.PROTECT, related_name="rating_changes", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="rating_changes", db_index=False)
    k = models.PositiveSmallIntegerField()
    score = models.FloatField()
    expected = models.FloatField()
    # None for a change from before matches had weights, which also followed an older rule on leaving early.
    weight = models.FloatField(null=True)
    # In the house pool: the rating that each regular at the table had, by id. A later release may give them others.
    regulars = models.JSONField(default=dict, db_default={})

    class Meta:
        verbose_name = _("rating change")
        verbose_name_plural = _("rating changes")
        constraints = [
            models.UniqueConstraint(fields=["match", "user"], name="one_change_a_match"),
            models.UniqueConstraint(fields=["user", "pool", "matches_before"], name="changes_in_order"),
        ]


class RatingRefund(RatingEntry):
    """The reverse of a player's change in a match that was voided."""

    match = models.ForeignKey("games.Match", models.PROTECT, related_name="rating_refunds", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="rating_refunds", db_index=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "user"], name="one_refund_a_match"),
            models.UniqueConstraint(fields=["user", "pool", "voided_before"], name="refunds_in_order"),
        ]
