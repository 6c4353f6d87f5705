"""A small neural network that is fast in plain Python.

Each row of weights is packed into one big integer, 32 bits a neuron, so one multiplication and one addition
update a whole layer. Integer arithmetic also gives the same answer on every machine.
"""

from collections.abc import Iterable, Sequence
from itertools import compress
from operator import mul
from struct import Struct

# Inputs that are not zero, as (index, value).
Inputs = list[tuple[int, float]]
# For each layer: one row of weights for each input, then the biases.
StoredLayers = Sequence[Sequence[Sequence[int]]]

# Stored weights are whole multiples of 1 / 2**WEIGHT_BITS.
WEIGHT_BITS = 12
_SIGNAL_ONE = 1 << 10
_LANE = 32


def _pack(values: Iterable[int]) -> int:
    return sum(value << _LANE * lane for lane, value in enumerate(values))


class _Layer:
    def __init__(self, rows: Sequence[Sequence[int]]) -> None:
        """One row of weights for each input, then the biases."""
        width = len(rows[0])
        self.rows = [_pack(row) for row in rows[:-1]]
        # Every lane starts at half its range, so that a negative sum never borrows from its neighbour.
        self._signs = _pack([1 << _LANE - 1] * width)
        self.start = self._signs + _pack(rows[-1]) * _SIGNAL_ONE
        self._rescaled = _pack([(1 << _LANE - WEIGHT_BITS) - 1] * width)
        self._lanes = Struct(f"<{width}I")

    def sums(self, signals: Sequence[int]) -> int:
        return sum(map(mul, compress(self.rows, signals), filter(None, signals)), self.start)

    def rectified(self, sums: int) -> tuple[int, ...]:
        positive = sums & self._signs
        kept = sums & positive - (positive >> _LANE - 1)
        return self._lanes.unpack((kept >> WEIGHT_BITS & self._rescaled).to_bytes(self._lanes.size, "little"))


class Network:
    """Two rectified layers, then a linear one. Inputs shared by several positions are summed only once."""

    def __init__(self, layers: StoredLayers) -> None:
        first, second, last = layers
        self._first, self._second = _Layer(first), _Layer(second)
        self._units = [row * _SIGNAL_ONE for row in self._first.rows]
        self._heads = [(column[:-1], column[-1] * _SIGNAL_ONE) for column in zip(*last, strict=True)]

    def begin(self, shared: Inputs) -> int:
        return self._add(self._first.start, shared)

    def outputs(self, begun: int, rest: Inputs) -> list[float]:
        hidden = self._first.rectified(self._add(begun, rest))
        hidden = self._second.rectified(self._second.sums(hidden))
        one = _SIGNAL_ONE << WEIGHT_BITS
        return [sum(map(mul, hidden, weights), bias) / one for weights, bias in self._heads]

    def _add(self, sums: int, inputs: Inputs) -> int:
        rows, units = self._first.rows, self._units
        for index, value in inputs:
            if value == 1:
                sums += units[index]
            elif value:
                sums += rows[index] * int(value * _SIGNAL_ONE)
        return sums
