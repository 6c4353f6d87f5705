from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.translation import gettext as _


class User(AbstractUser):
    name_key = models.CharField(max_length=150, unique=True, editable=False)
    barred_from_rated = models.BooleanField(default=False)
    deleted_at = models.DateTimeField(null=True, blank=True, editable=False)
    language = models.CharField(max_length=8, blank=True)
    # The fields of the last table this player made, so the form opens on them.
    last_table = models.JSONField(default=dict, blank=True, editable=False)

    def save(self, *args, **kwargs):  # type: ignore[no-untyped-def]
        self.name_key = self.username.casefold()
        super().save(*args, **kwargs)

    @property
    def display_name(self) -> str:
        return _("Former player") if self.deleted_at else self.username
