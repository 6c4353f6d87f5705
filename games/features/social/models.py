from django.conf import settings
from django.db import models


class Relation(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    other = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        abstract = True
        constraints = [models.UniqueConstraint(fields=["user", "other"], name="one_%(class)s_a_pair")]

    def __str__(self) -> str:
        return f"{self.user_id} to {self.other_id}"


class Follow(Relation):
    """`user` follows `other`, who is not told."""


class Block(Relation):
    """`user` has blocked `other`, who is not told."""
