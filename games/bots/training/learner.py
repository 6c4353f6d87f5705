"""The network in floating point, trained with the Adam optimiser."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from games.bots.features import INPUTS
from games.bots.network import WEIGHT_BITS

Array = NDArray[np.float64]
# The layers as a weights file stores them: integers, in units of 1 / 2**WEIGHT_BITS.
StoredLayers = list[list[list[int]]]

WIDTHS = (INPUTS, 128, 32, 4)


class Learner:
    """Each layer has one row of weights for each input, and a last row of biases."""

    def __init__(self, stored: StoredLayers | None, seed: int) -> None:
        rng = np.random.default_rng(seed)
        self.layers: list[Array]
        if stored:
            self.layers = [np.array(rows) / 2**WEIGHT_BITS for rows in stored]
        else:
            self.layers = [rng.uniform(-0.17, 0.17, (into + 1, out)) for into, out in pairwise(WIDTHS)]
        self.momentum = [np.zeros_like(layer) for layer in self.layers]
        self.variance = [np.zeros_like(layer) for layer in self.layers]
        self.steps = 0

    def activations(self, inputs: Array) -> list[Array]:
        """Each layer's input, then the outputs: the lead, the mean points, and the two chances of most cards."""
        activations = [inputs]
        for layer in self.layers:
            sums = activations[-1] @ layer[:-1] + layer[-1]
            activations.append(sums if layer is self.layers[-1] else np.maximum(sums, 0))
        activations[-1][:, 2:] = 1 / (1 + np.exp(-activations[-1][:, 2:]))
        return activations

    def learn(self, inputs: Array, targets: Array, importance: Array, rate: float) -> None:
        """Take one gradient step on a batch. `importance` weights the error of each output."""
        *activations, outputs = self.activations(inputs)
        errors = (outputs - targets) * importance
        self.steps += 1
        step = rate * min(1, self.steps / 200) * (1 - 0.999**self.steps) ** 0.5
        for index, layer in reversed(list(enumerate(self.layers))):
            gradient = np.vstack([activations[index].T @ errors, errors.sum(axis=0)])
            errors = errors @ layer[:-1].T * (activations[index] > 0)
            self.momentum[index] += 0.1 * (gradient - self.momentum[index])
            self.variance[index] += 0.001 * (gradient**2 - self.variance[index])
            layer -= step * self.momentum[index] / (np.sqrt(self.variance[index]) + 0.001) + 0.01 * rate * layer

    def stored_layers(self) -> StoredLayers:
        return [np.rint(layer * 2**WEIGHT_BITS).astype(int).tolist() for layer in self.layers]
