from collections.abc import Collection
from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.crypto import salted_hmac
from django.utils.safestring import SafeString
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from . import avatars, names
from .spelling import LONGEST_TYPED


class Speech(models.TextChoices):
    """The Arabic in which a player's phrases are said."""

    EGYPTIAN = "egyptian", pgettext_lazy("speech", "Egyptian")
    LEVANTINE = "levantine", pgettext_lazy("speech", "Levantine")


class Theme(models.TextChoices):
    AUTO = "auto", pgettext_lazy("theme", "Automatic")
    LIGHT = "light", pgettext_lazy("theme", "Light")
    DARK = "dark", pgettext_lazy("theme", "Dark")


class Challengers(models.TextChoices):
    """Who may challenge a player, or invite them to a seat."""

    ANYONE = "anyone", _("Anyone")
    FOLLOWED = "followed", _("People I follow")
    NOBODY = "nobody", _("Nobody")


class UserManager(auth.UserManager["User"]):
    def create_superuser(
        self, username: str, email: str | None = None, password: str | None = None, **extra_fields: Any
    ) -> "User":
        refuse_twin(self.model.normalize_username(username))
        return super().create_superuser(username, email, password, shape_is_unique=True, **extra_fields)

    def get_by_natural_key(self, username: str | None) -> "User":
        """Both sign-in pages and createsuperuser look names up through this."""
        return self.signing_in_as(username or "").get()

    async def aget_by_natural_key(self, username: str | None) -> "User":
        return await self.signing_in_as(username or "").aget()

    def signing_in_as(self, name: str) -> models.QuerySet["User"]:
        key = names.fold(name)
        return self.filter(models.Q(name_key=key) | models.Q(removed_name_key=key))


class User(auth.AbstractUser):
    username = models.CharField(
        pgettext_lazy("account", "Name"),
        max_length=names.LONGEST,
        unique=True,
        validators=[names.validate_name],
    )
    name_key = models.CharField(max_length=LONGEST_TYPED, unique=True, editable=False)
    name_shape = models.TextField(db_index=True, db_default="", editable=False)
    # Set with every name that `refuse_twin` has passed, so that the database stops two look-alikes that pass together.
    # Release 1.0 let in some look-alikes, so its accounts do not have it.
    shape_is_unique = models.BooleanField(default=False, db_default=False, editable=False)
    # Set while an operator has removed the name and the player has not chosen another. They still sign in with it.
    removed_name_key = models.CharField(max_length=LONGEST_TYPED, unique=True, null=True, editable=False)  # noqa: DJ001
    # Rises when the account is deactivated or reactivated, which ends its sessions and reset links for good.
    session_epoch = models.PositiveIntegerField(default=0, db_default=0, editable=False)
    # Empty unless this is a guest. Then it is the name that they gave, or a number, and need not be unique.
    guest_name = models.CharField(_("guest's name"), max_length=names.LONGEST, blank=True, db_default="", default="")
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    barred_from_rated = models.BooleanField(_("barred from rated play"), default=False)
    # Whether a message from the operator is waiting. It is here so that a page needs no query to find that none is.
    has_messages = models.BooleanField(default=False, db_default=False, editable=False)
    deleted_at = models.DateTimeField(_("deleted at"), null=True, blank=True, editable=False)
    language = models.CharField(max_length=8, blank=True)
    # The fields of the last table this player made, so the form opens on them.
    last_table = models.JSONField(default=dict, blank=True, editable=False)
    # The player's own game. With no preset, one is guessed for each page.
    preset = models.CharField(max_length=16, blank=True, default="", db_default="", editable=False)
    teams = models.BooleanField(default=False, db_default=False, editable=False)

    # A column for each preference, so that two changed at once cannot overwrite each other.
    theme = models.CharField(max_length=8, choices=Theme.choices, default=Theme.AUTO.value)
    avatar = models.CharField(max_length=16, blank=True, default="", db_default="")
    sound = models.BooleanField(default=True)
    four_colour = models.BooleanField(default=False)
    confirm_moves = models.BooleanField(default=True)
    auto_flip = models.BooleanField(default=False)
    phrases = models.BooleanField(default=True)
    brisk = models.BooleanField(default=False, db_default=False)
    # Empty until they choose. Until then it is guessed for each table.
    speech = models.CharField(max_length=16, choices=Speech.choices, blank=True, default="", db_default="")
    shows_online = models.BooleanField(default=True, db_default=True)
    challengers = models.CharField(max_length=8, choices=Challengers, default="anyone", db_default="anyone")

    objects: ClassVar[UserManager] = UserManager()

    class Meta(auth.AbstractUser.Meta):  # type: ignore[name-defined,misc]
        constraints = [
            models.UniqueConstraint(
                fields=["name_shape"], condition=models.Q(shape_is_unique=True), name="unique_name_shape"
            )
        ]
        indexes = [models.Index(fields=["date_joined"], condition=~models.Q(guest_name=""), name="guests_by_age")]

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key, self.name_shape = names.fold(self.username), names.shape(self.username)
        self.email = self.email.lower()
        if self._state.adding and not self.avatar:
            self.avatar = avatars.first_avatar(self.username)
        fields = kwargs.get("update_fields")
        if self.pk and (fields is None or "is_active" in fields):
            for was_active, epoch in User.objects.filter(pk=self.pk).values_list("is_active", "session_epoch"):
                self.session_epoch = epoch + (was_active != self.is_active)
        if self.pk and (fields is None or {"username", "guest_name"} & set(fields)):
            self._note_earlier_name()
        if fields:
            derived = {"username": ["name_key", "name_shape"], "is_active": ["session_epoch"]}
            kwargs["update_fields"] = {*fields, *(extra for field in fields for extra in derived.get(field, ()))}
        super().save(*args, **kwargs)

    def _note_earlier_name(self) -> None:
        for username, guest_name in User.objects.filter(pk=self.pk).values_list("username", "guest_name"):
            name = guest_name or username
            # A guest's number and a deleted account's label name nobody.
            if name != (self.guest_name or self.username) and not name.isdecimal() and "." not in name:
                EarlierName.objects.get_or_create(user=self, name=name)

    def clean_fields(self, exclude: Collection[str] | None = None) -> None:
        """A name that was registered under older rules stays valid."""
        if self.pk and User.objects.filter(pk=self.pk, username=self.username).exists():
            exclude = {*(exclude or ()), "username"}
        super().clean_fields(exclude)

    def get_session_auth_hash(self) -> str:
        """In epoch 0 this is Django's own hash, which is what sessions stored by release 1.0 hold."""
        plain = super().get_session_auth_hash()
        if not self.session_epoch:
            return plain
        return salted_hmac("accounts.session_epoch", f"{plain}:{self.session_epoch}", algorithm="sha256").hexdigest()

    @property
    def is_guest(self) -> bool:
        return bool(self.guest_name)

    @property
    def has_profile(self) -> bool:
        return not (self.guest_name or self.deleted_at)

    @property
    def display_name(self) -> str:
        return shown_name(self.username if self.has_profile else "", self.guest_name)

    @property
    def may_be_rated(self) -> bool:
        return not (self.is_guest or self.barred_from_rated)

    @property
    def portrait(self) -> SafeString:
        return avatars.portrait(self.avatar, self.pk, "" if self.deleted_at else self.display_name)

    def get_full_name(self) -> str:
        return self.display_name

    def get_short_name(self) -> str:
        return self.display_name


class EarlierName(models.Model):
    """A name that a player had, so that deleting the account can erase it from what was written about them."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    name = models.CharField(max_length=254)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["user", "name"], name="earlier_name_once")]

    def __str__(self) -> str:
        return self.name


class SessionOwner(models.Model):
    """Whose a session is, which the session itself says only in encoded form."""

    # With no constraints, a sign-in neither waits for a deletion nor fails because of one.
    session = models.OneToOneField(
        "sessions.Session", models.CASCADE, primary_key=True, related_name="owner", db_constraint=False
    )
    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_constraint=False)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"a session of user {self.user_id}"


class OperatorLink(models.Model):
    """The link that makes its user the operator. There is one row at most, which using the link deletes."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    digest = models.CharField(max_length=64)
    expires_at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"a link until {self.expires_at.isoformat()}"


def shown_name(username: str, guest_name: str) -> str:
    """A guest is marked as one, in brackets that no name can contain. A deleted account has neither name."""
    if guest_name.isdecimal():
        return gettext("Guest %(number)s") % {"number": guest_name}
    if guest_name:
        return gettext("%(name)s (guest)") % {"name": guest_name}
    return username or gettext("Former player")


def refuse_twin(name: str, owner: User | None = None) -> None:
    """Raise if anyone but `owner` has this name, or one that it would be mistaken for."""
    twins = User.objects.signing_in_as(name) | User.objects.filter(name_shape=names.shape(name))
    others = [other for other in twins.order_by("pk") if other != owner]
    taken = [name if other.removed_name_key == names.fold(name) else other.username for other in others]
    if name in taken:
        raise ValidationError(gettext("This name is taken. Choose another."), code="taken")
    if taken:
        message = gettext("This name looks too much like %(name)s, which is taken. Choose another.")
        # The isolates keep the name in order inside a sentence that runs the other way.
        raise ValidationError(message, code="twin", params={"name": f"\u2068{taken[0]}\u2069"})
