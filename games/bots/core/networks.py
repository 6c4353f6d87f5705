"""Running a network: two rectified layers, then a linear one. Inputs shared by several runs are summed once."""

from itertools import accumulate

import numpy as np

from .compiling import Record, compiled, layout
from .vectors import apply_layer, sum_rows

# A weights file has whole multiples of 1 / 2**WEIGHT_BITS.
WEIGHT_BITS = 12
# The fields of a network that hold its layers.
LAYERS = ("first", "second", "last")


def blocks(*sizes: int, after: int = 0) -> tuple[int, ...]:
    """Where each of these blocks of inputs starts, and where the last ends."""
    return tuple(accumulate(sizes, initial=after))


def network_layout(inputs: int, first: int, second: int, outputs: int) -> np.dtype[np.void]:
    return layout(
        # Each layer has one row of weights for each input, and a last row of biases.
        first=("f4", (inputs + 1, first)),
        second=("f4", (first + 1, second)),
        last=("f4", (second + 1, outputs)),
        begun=("f4", first),
        hidden=("f4", first),
        deeper=("f4", second),
        outputs=("f4", (outputs,)),
        # The inputs that are not zero. The first `shared` of them are summed in `begun`.
        indexes=("i8", 2 * inputs),
        values=("f4", 2 * inputs),
        count="i8",
        shared="i8",
    )


@compiled
def put(network: Record, index: int, value: float) -> None:
    network.indexes[np.uint64(network.count)], network.values[np.uint64(network.count)] = index, value
    network.count += value != 0


@compiled
def put_all(network: Record, first: int, values: tuple[float, ...]) -> None:
    for index in range(len(values)):
        put(network, first + index, values[index])


@compiled
def begin(network: Record) -> None:
    """Keep the inputs put so far for every later `run`."""
    biases = network.first[len(network.first) - 1]
    sum_rows(network.begun, biases, network.first, network.indexes, network.values, 0, network.count)
    network.shared = network.count


@compiled
def run(network: Record) -> None:
    sum_rows(
        network.hidden, network.begun, network.first, network.indexes, network.values, network.shared, network.count
    )
    apply_layer(network.deeper, network.second, network.hidden)
    apply_layer(network.outputs, network.last, network.deeper)
