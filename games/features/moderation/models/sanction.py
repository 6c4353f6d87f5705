from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _


class Kind(models.TextChoices):
    WARNING = "warning", _("Warning")
    RENAME = "rename", _("Name removed")
    BAR = "bar", _("Barred from rated play")
    BAN = "ban", _("Banned")


class Sanction(models.Model):
    """A sanction in force. Its row goes when it ends, and the record keeps its history.

    The rest of the site reads only the account's columns. This row says why they are set, and until when.
    """

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="sanctions", db_index=False)
    kind = models.CharField(max_length=10, choices=Kind)
    reason = models.TextField()
    # Empty if it lasts until it is lifted.
    until = models.DateTimeField(null=True, db_index=True)
    removed_name = models.CharField(max_length=60, blank=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["player", "kind"], name="one_sanction_a_kind")]

    def __str__(self) -> str:
        return self.get_kind_display()
