"""The three networks as the compiled simulator runs them."""

import numpy as np

from games.bots.features import INPUTS
from games.bots.habits import APPEAL_INPUTS, TELLS_INPUTS, TEMPERAMENTS

from .compiled import Record, compiled, layout
from .vectors import add_row

# By each network's key in a weights file: its inputs, its two hidden layers and its outputs.
WIDTHS = {
    "layers": (INPUTS, 192, 32, 4),
    "appeal": (APPEAL_INPUTS, 32, 16, 2 * len(TEMPERAMENTS)),
    "tells": (TELLS_INPUTS, 32, 16, 1),
}


def network_layout(name: str) -> np.dtype[np.void]:
    inputs, first, second, outputs = WIDTHS[name]
    return layout(
        # Each layer has one row of weights for each input, and a last row of biases.
        first=("f4", (inputs + 1, first)),
        second=("f4", (first + 1, second)),
        last=("f4", (second + 1, outputs)),
        begun=("f4", first),
        hidden=("f4", first),
        deeper=("f4", second),
        active=("u4", first),
        outputs=("f4", outputs),
        # The inputs that are not zero. The first `shared` of them are summed in `begun`.
        indexes=("i4", 256),
        values=("f4", 256),
        count="i8",
        shared="i8",
    )


NETWORKS = layout(**{name: network_layout(name) for name in WIDTHS})


@compiled
def put(network: Record, index: int, value: float) -> None:
    network.indexes[network.count], network.values[network.count] = index, value
    network.count += value != 0


@compiled
def begin(network: Record) -> None:
    """Keep the inputs put so far for every later `run`."""
    begun = network.begun
    for unit in range(len(begun)):
        begun[unit] = 0
    add_row(begun, network.first, len(network.first) - 1, 1)
    for entry in range(network.count):
        add_row(begun, network.first, network.indexes[entry], network.values[entry])
    network.shared = network.count


@compiled
def _add_rectified(sums: Record, layer: Record, signals: Record, active: Record) -> None:
    # Listing the active units first avoids a branch that cannot be predicted.
    count = 0
    for unit in range(len(signals)):
        active[np.uint32(count)] = unit
        count += signals[unit] > 0
    for unit in range(len(sums)):
        sums[unit] = 0
    add_row(sums, layer, len(signals), 1)
    for entry in range(count):
        add_row(sums, layer, active[entry], signals[active[entry]])


@compiled
def run(network: Record) -> None:
    hidden = network.hidden
    for unit in range(len(hidden)):
        hidden[unit] = 0
    add_row(hidden, network.begun, 0, 1)
    for entry in range(network.shared, network.count):
        add_row(hidden, network.first, network.indexes[entry], network.values[entry])
    _add_rectified(network.deeper, network.second, hidden, network.active)
    _add_rectified(network.outputs, network.last, network.deeper, network.active)


@compiled
def write_inputs(network: Record, row: Record) -> None:
    for index in range(len(row)):
        row[index] = 0
    for entry in range(network.count):
        row[network.indexes[entry]] += network.values[entry]
