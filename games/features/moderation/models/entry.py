from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _


class Action(models.TextChoices):
    # Each `Kind` of sanction has two actions: its own name, and that name with "_ended".
    WARNING = "warning", _("Warning")
    RENAME = "rename", _("Name removed")
    BAR = "bar", _("Barred from rated play")
    BAN = "ban", _("Banned")
    WARNING_ENDED = "warning_ended", _("Warning ended")
    RENAME_ENDED = "rename_ended", _("Name given back")
    BAR_ENDED = "bar_ended", _("Rated play allowed again")
    BAN_ENDED = "ban_ended", _("Ban ended")
    NAME_CHOSEN = "name_chosen", _("New name chosen")
    UPHELD = "upheld", _("Closed, with action taken")
    DISMISSED = "dismissed", _("Closed, with no action")
    VOIDED = "voided", _("Match voided")
    VOIDED_ALL = "voided_all", _("All rated matches voided")
    WORD_REFUSED = "word_refused", _("Word refused in names")
    WORD_ALLOWED = "word_allowed", _("Word allowed again")
    # These, a new name and the two for a bar also come from the admin's list of users.
    DEACTIVATED = "deactivated", _("Account deactivated")
    REACTIVATED = "reactivated", _("Account reactivated")
    EDITED = "edited", _("Account edited")
    RESET_LINK = "reset_link", _("Password reset link")
    DELETED = "deleted", _("Account deleted")


class Entry(models.Model):
    """A line in the record of who did what. No page changes or deletes one."""

    # Empty when a sanction ran out, or when a restore has lost the operator's account.
    operator = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    action = models.CharField(max_length=20, choices=Action)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    match = models.ForeignKey("games.Match", models.PROTECT, null=True, related_name="+")
    # What it was done to: a name, a word, or the account's fields.
    detail = models.CharField(max_length=200, blank=True)
    # How many reports and cases were closed.
    count = models.PositiveIntegerField(null=True)
    reason = models.TextField(blank=True)
    until = models.DateTimeField(null=True)
    created_at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.get_action_display()
