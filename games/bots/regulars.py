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


_HASTY = Style(overlooks=0.97, caution=0.2, haste=1, remembers=False, hoarding=-8, in_long_matches=(0.5, 0.4))
_MAGPIE = Style(overlooks=0.85, caution=0.2, haste=0.5, remembers=False, point_love=6, in_long_matches=(0.6, 0.4))
_HOARDER = Style(overlooks=0.2, caution=0.5, remembers=False, hoarding=14, in_long_matches=(0.65, 0.3))
_SNATCHER = Style(caution=0.3, haste=0.38, trapping=6, basra_love=100, in_long_matches=(0.3, 0.12))
_WARY = Style(dread=4, in_long_matches=(0.6, 0.6))
_COLLECTOR = Style(Sight.PLAY_OUTS, deals=7, card_love=1.5, in_long_matches=(0.7, 0.62))
_TACTICIAN = Style(Sight.PLAY_OUTS, deals=100, in_long_matches=(0.5, 0.55))

# By id, the weakest first.
REGULARS = {
    regular.id: regular
    for regular in (
        Regular("mishmish", "Mishmish", 1180, _HASTY),
        Regular("zizi", "Madame Zizi", 1325, _MAGPIE),
        Regular("abusamir", "Abu Samir", 1395, _HOARDER),
        Regular("hamada", "Usta Hamada", 1445, _SNATCHER),
        Regular("salma", "Teta Salma", 1480, _WARY),
        Regular("nidal", "Nidal", 1600, _COLLECTOR),
        Regular("fathy", "Am Fathy", 1680, _TACTICIAN),
        Regular("nawal", "Abla Nawal", 1760, Style(Sight.NETWORK)),
        Regular("sayed", "Maallem Sayed", 1825, Style(Sight.SEARCH)),
    )
}
