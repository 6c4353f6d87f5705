from django.conf import settings
from django.db import models

from .match import Match


class Star(models.Model):
    """A player's star and note on one of their own matches, which nobody else sees. With neither, there is no row."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    starred = models.BooleanField(default=False)
    note = models.TextField(blank=True)
    # The note's `search_key`.
    note_key = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "match"], name="one_star_a_match")]

    def __str__(self) -> str:
        return f"star on match {self.match_id}"
