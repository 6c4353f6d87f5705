"""Who each regular is, and how they play."""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Character(NamedTuple):
    who: "StrOrPromise"
    way: "StrOrPromise"


CHARACTERS = {
    "mishmish": Character(
        _("The young waiter, who plays between orders."),
        _("Throws a jack as soon as he has one. Sees pairs, but few sums."),
    ),
    "zizi": Character(
        _("An elegant lady from Alexandria."),
        _("Chases aces and the ten of diamonds, and forgets what has gone."),
    ),
    "abusamir": Character(_("A shopkeeper from Damascus."), _("Hoards his jacks until the last card.")),
    "hamada": Character(
        _("A Cairo taxi driver, always in a hurry."),
        _("Snatches every basra and every capture, and hardly looks at what he leaves."),
    ),
    "salma": Character(_("A grandmother from Beirut."), _("Careful. She hates to leave you a basra.")),
    "nidal": Character(_("A young man from Nablus, studying in Amman."), _("Plays for the most cards.")),
    "fathy": Character(_("Retired from the railways, in Cairo."), _("Plays the whole hand out in his head.")),
    "nawal": Character(_("A maths teacher from Cairo."), _("Counts every card, and works out what you hold.")),
    "sayed": Character(
        _("The owner of the coffee house."), _("The strongest player here. He looks further ahead than anyone.")
    ),
}
