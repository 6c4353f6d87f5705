"""What a card may take from a floor, and whether that is a basra."""

from typing import NamedTuple

from .cards import JACK, JOKER, KOMI, ORDER, RANK, VALUE, Card, Cards, in_order
from .errors import N_, AmbiguousMoveError, IllegalMoveError
from .groups import falls_into_groups, full_captures
from .moves import Move
from .presets import Komi, Preset

CHOICES_LISTED = 8


class Choice(NamedTuple):
    takes: Cards
    basra: int


STAYS = Choice((), 0)


def sweeps(preset: Preset, card: Card) -> bool:
    """Whether this card can capture any whole floor. Such a card is buried if it is dealt to the opening floor."""
    return RANK[card] in (JACK, JOKER) or (card == KOMI and preset.komi is not None)


def choices(preset: Preset, floor: Cards, card: Card, *, just_laid: bool = True) -> list[Choice]:
    """The card's choices, largest capture first. `just_laid` means that the previous move laid a floor card."""
    if card in VALUE and not _can_add_up(floor, VALUE[card]) and not sweeps(preset, card):
        return [STAYS]
    captures = list(map(in_order, _captures(preset, floor, card)))
    if len(captures) > 1:
        captures.sort(key=_largest_first)
    return [
        Choice(takes, _basra(preset, floor, card, just_laid) if len(takes) == len(floor) else 0) for takes in captures
    ] or [STAYS]


def resolve(preset: Preset, floor: Cards, move: Move, *, just_laid: bool) -> Choice:
    """Return the choice that matches a move, or raise an error that says why the move is illegal or ambiguous."""
    available = choices(preset, floor, move.card, just_laid=just_laid)
    if not move.takes:
        if len(available) == 1:
            return available[0]
        raise AmbiguousMoveError(
            N_("%(card)s can capture in several ways; choose one: %(choices)s"),
            card=move.card,
            choices=_format_choices(move.card, available),
        )
    wanted = in_order(move.takes)
    for choice in available:
        if choice.takes == wanted:
            return choice
    raise _capture_error(preset, floor, move, available)


def _can_add_up(floor: Cards, total: int) -> bool:
    """A quick test that spares most cards the search for groups. Bit n of `sums` says that some cards add up to n."""
    sums = 1
    for card in floor:
        sums |= sums << VALUE.get(card, 0)
    return bool(sums >> total & 1)


def _largest_first(takes: Cards) -> tuple[int, list[int]]:
    return -len(takes), [ORDER[card] for card in takes]


def _captures(preset: Preset, floor: Cards, card: Card) -> set[frozenset[Card]]:
    if RANK[card] == JOKER:
        found = [floor, _of_rank(floor, "Q"), _of_rank(floor, "K")]
        found += (takes for total in range(1, 11) for takes in full_captures(floor, total))
    elif sweeps(preset, card):
        found = [floor]
    elif card in VALUE:
        found = list(full_captures(floor, VALUE[card]))
    else:
        found = [_of_rank(floor, RANK[card])]
    return {frozenset(takes) for takes in found if takes}


def _of_rank(floor: Cards, rank: str) -> Cards:
    return tuple(card for card in floor if RANK[card] == rank)


def _basra(preset: Preset, floor: Cards, card: Card, just_laid: bool) -> int:
    """The bonus for taking this whole floor with this card."""
    if preset.restricted and not (len(floor) == 1 or (len(floor) == 2 and just_laid)):
        return 0
    lone_jack = len(floor) == 1 and RANK[floor[0]] == JACK
    if RANK[card] == JACK:
        return preset.jack_basra if lone_jack else 0
    if RANK[card] == JOKER:
        return preset.joker_basra if lone_jack or _plain_card_clears(floor) else 0
    if sweeps(preset, card) and not _komi_makes_basra(preset, floor):
        return 0
    return 2 * VALUE.get(card, 10) if preset.doubled else preset.basra


def _plain_card_clears(floor: Cards) -> bool:
    ranks = {RANK[card] for card in floor}
    return ranks in ({"Q"}, {"K"}) or any(falls_into_groups(floor, total) for total in range(1, 11))


def _komi_makes_basra(preset: Preset, floor: Cards) -> bool:
    if preset.komi is Komi.EGYPTIAN:
        return all(card in VALUE for card in floor) and sum(VALUE[card] for card in floor) <= 10
    return all(RANK[card] in ("10", "Q", "K") for card in floor) or any(
        falls_into_groups(floor, total) for total in range(1, 10)
    )


def _format_choices(card: Card, available: list[Choice]) -> str:
    shown = [str(Move(card, choice.takes)) for choice in available[:CHOICES_LISTED]]
    return "; ".join(shown + ["…"] * (len(available) > CHOICES_LISTED))


def _capture_error(preset: Preset, floor: Cards, move: Move, available: list[Choice]) -> IllegalMoveError:
    for card in move.takes:
        if card not in floor:
            return IllegalMoveError(N_("%(card)s is not on the floor"), card=card)
    if move.card not in VALUE or sweeps(preset, move.card):
        template = N_("%(card)s cannot take exactly %(takes)s; it can be played as %(choices)s")
    elif falls_into_groups(move.takes, VALUE[move.card]):
        template = N_("taking %(takes)s leaves a group that %(card)s must take too: %(choices)s")
    else:
        template = N_("the capture %(takes)s does not add up to %(card)s; it can be played as %(choices)s")
    return IllegalMoveError(
        template, card=move.card, takes=" ".join(move.takes), choices=_format_choices(move.card, available)
    )
