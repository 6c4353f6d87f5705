from django.db import models

from .match import Match
from .upload import Upload


class Outline(models.Model):
    """What lets a review start at any round of an upload or a long match. It is made again if it is deleted."""

    match = models.OneToOneField(Match, models.CASCADE, null=True, related_name="outline")
    upload = models.OneToOneField(Upload, models.CASCADE, null=True, related_name="outline")
    # An upload's record with no moves and one deck: its rules, names, shuffle and leavers.
    heading = models.TextField(blank=True)
    # As `Timeline.as_dict` writes it.
    timeline = models.JSONField()

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="outline_of_one_thing",
                condition=models.Q(match__isnull=True, upload__isnull=False)
                | models.Q(match__isnull=False, upload__isnull=True),
            )
        ]

    def __str__(self) -> str:
        return f"{len(self.timeline['rounds'])} rounds"
