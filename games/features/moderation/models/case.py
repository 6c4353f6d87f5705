from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _


class Sign(models.TextChoices):
    NEW_ACCOUNTS = "new_accounts", _("Most of the gain comes from new accounts")
    RESIGNATIONS = "resignations", _("Opponents keep resigning early")
    RING = "ring", _("A ring of accounts that play each other")
    THROWN = "thrown", _("Some opponents seem to lose on purpose")
    COPYING = "copying", _("The moves are too close to the bot's")


class Proof(models.TextChoices):
    """What the cards can say. `desk/findings.html` puts each in words."""

    GAVE_UP = "gave_up"
    NOT_TRYING = "not_trying"
    WORSE = "worse"
    OWN_LOSSES = "own_losses"
    ABOVE_LEVEL = "above_level"
    LIKE_THE_BOT = "like_the_bot"


class Case(models.Model):
    """A sign that a player is cheating. It waits for an operator, and does nothing to the player."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    sign = models.CharField(max_length=20, choices=Sign)
    # {"accounts": [user ids], "matches": [match ids], "gain": rating points, "findings": [...]}
    # A finding has its "proof", its figures, and "moves": [{"match", "player", "ply"}].
    # Older cases rest on results alone, and have no findings.
    evidence = models.JSONField()
    # Every match that the evidence has ever held. Only another one reopens the case.
    known_matches = models.JSONField(default=list)
    opened_at = models.DateTimeField()
    closed_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["player", "sign"], name="one_case_a_sign")]
        indexes = [models.Index(fields=["opened_at"], condition=models.Q(closed_at=None), name="open_cases")]

    def __str__(self) -> str:
        return self.get_sign_display()
