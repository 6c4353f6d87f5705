from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Match
from games.models.match import new_code


class Club(models.Model):
    code = models.CharField(max_length=16, unique=True, default=new_code, editable=False)
    name = models.CharField(_("name"), max_length=60)
    private = models.BooleanField(default=False)
    by_approval = models.BooleanField(default=False)
    # The fields of the form for a new table.
    usual_table = models.JSONField(default=dict, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    # Raised by every change that is made under the club's lock.
    version = models.PositiveIntegerField(default=0, db_default=0, editable=False)

    class Meta:
        verbose_name, verbose_name_plural = _("club"), _("clubs")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.code])


class Role(models.TextChoices):
    ORGANISER = "organiser"
    MEMBER = "member"
    # These two are outside: one has asked to join, and the other may not.
    ASKING = "asking"
    REMOVED = "removed"


INSIDE = (Role.ORGANISER, Role.MEMBER)


class Member(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="members", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    role = models.CharField(max_length=10, choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_role_in_a_club")]

    def __str__(self) -> str:
        return self.role


class Namesake(models.Model):
    """An account that is not the person whose name was typed in this club's results, though it has that name."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="+", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="a_namesake_once")]

    def __str__(self) -> str:
        return f"user {self.user_id}"


class ClubMatch(models.Model):
    """A table of the club's, or of one of its tournaments."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="+")
    club = models.ForeignKey(Club, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"match {self.match_id}"


class Invitee(models.Model):
    """Someone outside the club whom a member has invited to its table. It holds while that member is one."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="+", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "user"], name="invited_to_a_table_once")]

    def __str__(self) -> str:
        return f"match {self.match_id}"


class Result(models.Model):
    """A match played at the club: online, or with real cards if it has no `match`."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="+", db_index=False)
    match = models.OneToOneField(Match, models.CASCADE, null=True, related_name="+")
    # What a typed result came from, so that the same one sent again replaces it.
    source = models.CharField(max_length=60)
    typed_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    counts = models.BooleanField()
    played_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "source"], name="one_result_a_source")]
        indexes = [models.Index(fields=["club", "-played_at"], name="results_of_a_club")]

    def __str__(self) -> str:
        return self.source


class Sheet(models.Model):
    """A match that a member has sent from a pad. Several who played it may share one result."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="+", db_index=False)
    source = models.CharField(max_length=60)
    # It outlives its result, so that a pad which missed the answer cannot bring a deleted one back.
    result = models.ForeignKey(Result, models.SET_NULL, null=True, related_name="sheets")
    # The pad's id for the latest tap on Send.
    sending = models.CharField(max_length=32, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "source"], name="one_sheet_a_source")]

    def __str__(self) -> str:
        return self.source


class Line(models.Model):
    """One player's part in a result. Someone with no account has only a name."""

    result = models.ForeignKey(Result, models.CASCADE, related_name="lines")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    name = models.CharField(max_length=60, blank=True)
    # The name without the differences of spelling that do not make it another name.
    name_key = models.TextField(blank=True)
    side = models.PositiveSmallIntegerField()
    points = models.PositiveIntegerField(null=True)
    # 2 for a win, 1 for a draw.
    halves = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return self.user.display_name if self.user else self.name
