from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from . import names


class Theme(models.TextChoices):
    AUTO = "auto", pgettext_lazy("theme", "Automatic")
    LIGHT = "light", pgettext_lazy("theme", "Light")
    DARK = "dark", pgettext_lazy("theme", "Dark")


class UserManager(auth.UserManager["User"]):
    """Sign-in, the admin's sign-in and createsuperuser all look names up through these."""

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(name_key=names.fold(username or ""))

    async def aget_by_natural_key(self, username: str | None) -> "User":
        return await self.aget(name_key=names.fold(username or ""))


class User(auth.AbstractUser):
    username = models.CharField(
        pgettext_lazy("account", "Name"),
        max_length=names.LONGEST,
        unique=True,
        validators=[names.validate_name],
    )
    name_key = models.CharField(max_length=names.LONGEST_TYPED, unique=True, editable=False)
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    barred_from_rated = models.BooleanField(_("barred from rated play"), default=False)
    deleted_at = models.DateTimeField(_("deleted at"), null=True, blank=True, editable=False)
    language = models.CharField(max_length=8, blank=True)
    # The fields of the last table this player made, so the form opens on them.
    last_table = models.JSONField(default=dict, blank=True, editable=False)

    # A column for each preference, so that two changed at once cannot overwrite each other.
    theme = models.CharField(max_length=8, choices=Theme.choices, default=Theme.AUTO.value)
    sound = models.BooleanField(default=True)
    four_colour = models.BooleanField(default=False)
    confirm_moves = models.BooleanField(default=True)
    auto_flip = models.BooleanField(default=False)
    phrases = models.BooleanField(default=True)

    objects: ClassVar[UserManager] = UserManager()

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key = names.fold(self.username)
        self.email = self.email.lower()
        if "username" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = {*kwargs["update_fields"], "name_key"}
        super().save(*args, **kwargs)

    @property
    def display_name(self) -> str:
        return gettext("Former player") if self.deleted_at else self.username

    def get_full_name(self) -> str:
        return self.display_name

    def get_short_name(self) -> str:
        return self.display_name


def refuse_twin(name: str, owner: User | None = None) -> None:
    """Raise if anyone but `owner` has this name, or one that it would be mistaken for."""
    key, reading = names.fold(name), names.undisguised(name)
    for other in User.objects.filter(name_key__in=[key, names.fold(reading)]):
        if other == owner:
            continue
        if other.username == name:
            raise ValidationError(gettext("This name is taken. Choose another."), code="taken")
        if other.name_key == key or names.undisguised(other.username) == reading:
            message = gettext("This name looks too much like %(name)s, which is taken. Choose another.")
            # The isolates keep the name in order inside a sentence that runs the other way.
            raise ValidationError(message, code="twin", params={"name": f"\u2068{other.username}\u2069"})
