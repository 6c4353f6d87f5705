"""The three networks, and their weights."""

from collections.abc import Mapping, Sequence
from typing import Any

from .beliefs import TELLS_INPUTS
from .compiling import Record, layout
from .features import INPUTS
from .habits import APPEAL_INPUTS, CUES, TEMPERAMENTS
from .networks import LAYERS, network_layout

# By each network's key in a weights file: its inputs, its two hidden layers and its outputs.
WIDTHS = {
    # The points still to come apart from most cards, as our lead and as the sides' mean; then the log-odds that most
    # cards goes to us, and to any other side.
    "forecast": (INPUTS, 256, 32, 4),
    # For each cue and temperament, the log-odds that a card is played.
    "appeal": (APPEAL_INPUTS, 64, 32, CUES * TEMPERAMENTS),
    # How a move changes the log-odds that a card is in the hand.
    "tells": (TELLS_INPUTS, 64, 16, 1),
}
MODEL = layout(**{name: network_layout(*widths) for name, widths in WIDTHS.items()})


def set_weights(model: Record, weights: Mapping[str, Sequence[Any]]) -> None:
    for name in WIDTHS:
        for field, layer in zip(LAYERS, weights[name], strict=True):
            model[name][field] = layer
