"""The small interface that both games share.

A game has `rules`, `ply`, `turn`, `finished`, `awaits_deal`, `rounds_dealt`, `last_move` and `standings()`.
`play(move)` and `deal(deck)` return the next state, and `observe(seat)` what that seat has seen.
"""

from .basra import Basra
from .cards import Cards
from .daq_arba import DaqArba, DaqObservation
from .observation import Observation
from .rules import Rules

Game = Basra | DaqArba
View = Observation | DaqObservation


def start(rules: Rules, deck: Cards) -> Game:
    return Basra.start(rules, deck) if rules.preset.is_basra else DaqArba.start(rules, deck)
