"""Who each regular is, and how they play."""

from django.utils.translation import gettext_lazy as _

CHARACTERS = {
    "mishmish": (
        _("The young waiter, who plays between orders."),
        _("Throws a jack as soon as he has one. Sees pairs, but few sums."),
    ),
    "zizi": (
        _("An elegant lady from Alexandria."),
        _("Chases aces and the ten of diamonds, and forgets what has gone."),
    ),
    "abusamir": (_("A shopkeeper from Damascus."), _("Hoards his jacks until the last card.")),
    "hamada": (
        _("A Cairo taxi driver, always in a hurry."),
        _("Snatches every basra and every capture, and hardly looks at what he leaves."),
    ),
    "salma": (_("A grandmother from Beirut."), _("Careful. She hates to leave you a basra.")),
    "nidal": (_("A young man from Nablus, studying in Amman."), _("Plays for the most cards.")),
    "fathy": (_("Retired from the railways, in Cairo."), _("Plays the whole hand out in his head.")),
    "nawal": (_("A maths teacher from Cairo."), _("Counts every card, and works out what you hold.")),
    "sayed": (_("The owner of the coffee house."), _("The strongest player here. He looks further ahead than anyone.")),
}
