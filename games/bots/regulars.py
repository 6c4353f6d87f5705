"""The café's regulars: bots with a name, a way of playing and a fixed rating.

An id is stored with every match that its regular plays, so none may ever be changed or dropped.
"""

from typing import NamedTuple

from .styles import Sight, Style


class Regular(NamedTuple):
    id: str
    # In English. `games.naming.bot_name` gives it in the player's language.
    name: str
    # `basra regulars --measure` checks it.
    rating: int
    style: Style

    @property
    def searches(self) -> bool:
        """Whether it needs the compiled core."""
        return self.style.sight is not Sight.NEXT_REPLY


# By id, the weakest first.
REGULARS = {
    regular.id: regular
    for regular in (
        Regular("mishmish", "Mishmish", 1150, Style(overlooks=0.7, caution=0, hoarding=-8)),
        Regular("zizi", "Madame Zizi", 1260, Style(overlooks=0.4, caution=0.2, remembers=False, point_love=6)),
        Regular("abusamir", "Abu Samir", 1350, Style(overlooks=0.15, caution=0.5, remembers=False, hoarding=30)),
        Regular("hamada", "Usta Hamada", 1430, Style(caution=0.3, greed=2, basra_love=100)),
        Regular("salma", "Teta Salma", 1510, Style(caution=1.2)),
        Regular("nidal", "Nidal", 1600, Style(Sight.PLAY_OUTS, deals=12, card_love=1)),
        Regular("fathy", "Am Fathy", 1690, Style(Sight.PLAY_OUTS, deals=100)),
        Regular("nawal", "Abla Nawal", 1770, Style(Sight.NETWORK)),
        Regular("sayed", "Maallem Sayed", 1850, Style(Sight.SEARCH)),
    )
}
