"""The pictured examples of the rules page. Only the positions are written here; the engine plays them."""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from games.engine.cards import Card, Cards, parse_cards
from games.engine.daq_arba import DaqArba, Effect
from games.engine.presets import PRESETS
from games.engine.rules import Rules

from .calculator import Outcome, address_of, outcomes

if TYPE_CHECKING:
    from django_stubs_ext import StrPromise


class Example(NamedTuple):
    title: "StrPromise"
    text: "StrPromise"
    floor_text: str
    card: Card
    preset: str = "classic"

    @property
    def floor(self) -> Cards:
        return parse_cards(self.floor_text)

    @property
    def outcome(self) -> Outcome:
        return outcomes(PRESETS[self.preset], self.floor, self.card)[0]

    @property
    def address(self) -> str:
        return address_of(PRESETS[self.preset], self.floor_text, self.card)


class FlipExample(NamedTuple):
    text: "StrPromise"
    pile_text: str
    card: Card

    @property
    def effect(self) -> Effect:
        stacks = ((self.card, "2C"), ("3C",))
        flip = DaqArba(Rules.of("daq-arba"), stacks, parse_cards(self.pile_text), (None, None)).play().last
        assert flip is not None
        return flip.effect


BASICS = (
    Example(
        _("Match a card"),
        _("A card takes the floor cards of its own rank. That is all a queen or king can do."),
        "QS 6D 3C",
        "QH",
    ),
    Example(
        _("Or add up"),
        _("A number card takes cards that add up to it. An ace counts as one."),
        "5H 4S KC",
        "9D",
    ),
    Example(
        _("Take all you can"),
        _("It keeps taking until no match or sum is left. If that can be done in several ways, you choose."),
        "2H 6S 10H 4C",
        "10S",
    ),
    Example(
        _("Nothing to take"),
        _("You may play any card. If it can capture, it must; if it cannot, it stays on the floor."),
        "QD 2C 3H",
        "KS",
    ),
    Example(
        _("The jack sweeps"),
        _("A jack takes the whole floor, but that is no basra. On an empty floor it is burnt, and stays."),
        "KD 8S 3H",
        "JC",
    ),
    Example(
        _("Clear the floor: basra!"),
        _("Take the whole floor with a number card, queen or king, and you have made a basra."),
        "3S 5H",
        "8D",
    ),
)

REGIONAL = (
    Example(
        _("Jack on a lone jack"),
        _("A burnt jack falls only to a jack, the komi or a joker. Some rules count jack on lone jack as a basra."),
        "JH",
        "JS",
    ),
    Example(
        _("The Egyptian komi"),
        _(
            "The seven of diamonds sweeps. It makes a basra only on number cards that total 10 or less. "
            "Lying on the floor, it is an ordinary seven."
        ),
        "2S 3H 4C",
        "7D",
        "egyptian",
    ),
    Example(
        _("The Yemeni komi"),
        _(
            "It makes a basra on tens, queens and kings alone, or on number cards that fall into one or more "
            "groups with the same total, under 10."
        ),
        "AS 8H 2C 7S",
        "7D",
        "yemeni",
    ),
    Example(
        _("A doubled basra"),
        _("In Jordan and Palestine a basra scores twice the card played: 14 for the komi, 20 for a queen or king."),
        "5C 4H",
        "9S",
        "jordanian",
    ),
    Example(
        _("A restricted basra"),
        _("In Lebanon a basra takes one card, or two of which the previous move laid one. Three are too many."),
        "2H 3S 4D",
        "9C",
        "lebanese",
    ),
    Example(
        _("The joker's basra"),
        _("A joker makes a basra on a lone jack, or on a floor that one number card, queen or king could clear."),
        "6H 2D 4S",
        "X1",
    ),
)

FLIPS = (
    FlipExample(_("The rank of the top card"), "KC 4H 9S", "9D"),
    FlipExample(_("A jack or a joker"), "5D QS 8H", "JC"),
    FlipExample(_("An ace"), "10C 3D 6S", "AH"),
    FlipExample(_("An ace on an ace"), "7H 4S AC", "AD"),
    FlipExample(_("An ace on two aces"), "4S AC AD", "AS"),
    FlipExample(_("A jack or a joker on an empty pile"), "", "X2"),
)
