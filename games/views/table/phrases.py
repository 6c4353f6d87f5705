"""The set phrases that stand in for free chat. Their Arabic, in voices.po, is in each speech.

None may speak of a card or a hand, or assume anyone's gender. A line with no context is one that a regular says too.
"""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import Speech

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Wording(NamedTuple):
    """The two are the same in English."""

    egyptian: "StrOrPromise"
    levantine: "StrOrPromise"

    def said_in(self, speech: str) -> str:
        return str(self.levantine if speech == Speech.LEVANTINE else self.egyptian)


TEASE = {
    "lesson": Wording(pgettext_lazy("egyptian", "Watch and learn!"), pgettext_lazy("levantine", "Watch and learn!")),
    "fluke": Wording(pgettext_lazy("egyptian", "What a fluke!"), pgettext_lazy("levantine", "What a fluke!")),
    "pillow": Wording(
        pgettext_lazy("egyptian", "Shall I fetch a pillow?"), pgettext_lazy("levantine", "Shall I fetch a pillow?")
    ),
    "loser_pays": Wording(pgettext_lazy("egyptian", "The loser pays!"), pgettext_lazy("levantine", "The loser pays!")),
}
PRAISE = {
    "nice": Wording(pgettext_lazy("egyptian", "Well played"), pgettext_lazy("levantine", "Well played")),
    "hands": Wording(pgettext_lazy("egyptian", "Bless those hands!"), _("Bless those hands!")),
    "maallem": Wording(_("That's how a maallem plays."), pgettext_lazy("levantine", "That's how a maallem plays.")),
    "tea": Wording(pgettext_lazy("egyptian", "The tea is on me"), pgettext_lazy("levantine", "The tea is on me")),
}
LAMENT = {
    "oops": Wording(pgettext_lazy("egyptian", "Oh no!"), pgettext_lazy("levantine", "Oh no!")),
    "ruined": Wording(pgettext_lazy("egyptian", "I'm ruined!"), pgettext_lazy("levantine", "I'm ruined!")),
    "evil_eye": Wording(
        pgettext_lazy("egyptian", "It's the evil eye!"), pgettext_lazy("levantine", "It's the evil eye!")
    ),
    "mercy": Wording(pgettext_lazy("egyptian", "Have a heart!"), pgettext_lazy("levantine", "Have a heart!")),
}
MANNERS = {
    "hello": Wording(pgettext_lazy("egyptian", "Hello!"), pgettext_lazy("levantine", "Hello!")),
    "luck": Wording(pgettext_lazy("egyptian", "Good luck"), pgettext_lazy("levantine", "Good luck")),
    "moment": Wording(pgettext_lazy("egyptian", "One moment"), pgettext_lazy("levantine", "One moment")),
    "thanks": Wording(pgettext_lazy("egyptian", "Thanks"), pgettext_lazy("levantine", "Thanks")),
    "good_game": Wording(pgettext_lazy("egyptian", "Good game"), pgettext_lazy("levantine", "Good game")),
}
FACES = {
    code: Wording(face, face) for code, face in {"laugh": "😄", "clap": "👏", "think": "🤔", "coffee": "☕"}.items()
}

PHRASES = TEASE | PRAISE | LAMENT | MANNERS | FACES
# As the page lists them: a class for the styles, a heading, and the phrases.
GROUPS = [
    ("mood", pgettext_lazy("phrases", "Tease"), TEASE),
    ("mood", pgettext_lazy("phrases", "Praise"), PRAISE),
    ("mood", pgettext_lazy("phrases", "Lament"), LAMENT),
    ("manners", "", MANNERS),
    ("faces", "", FACES),
]
