"""A network in floating point, trained with the Adam optimiser."""

from collections.abc import Callable
from itertools import pairwise
from math import sqrt

import numba
import numpy as np
from numpy.typing import NDArray

from games.bots.core.networks import WEIGHT_BITS

Array = NDArray[np.float32]

WARM_UP_STEPS = 200
WEIGHT_DECAY = 0.01


class Learner:
    """Each layer has one row of weights for each input, and a last row of biases."""

    def __init__(self, widths: tuple[int, ...], rng: np.random.Generator) -> None:
        self.layers = [
            rng.normal(0, sqrt(1 / into), (into + 1, out)).astype(np.float32) for into, out in pairwise(widths)
        ]
        self.layers[-1] *= 0.1
        self.momentum = [np.zeros_like(layer) for layer in self.layers]
        self.variance = [np.zeros_like(layer) for layer in self.layers]
        self.steps = 0

    def learn(self, inputs: Array, errors_of: Callable[[Array], Array], rate: float) -> None:
        """Take one gradient step. `errors_of` gives the gradient of the loss at the outputs."""
        activations = [inputs]
        for layer in self.layers:
            sums = activations[-1] @ layer[:-1]
            sums += layer[-1]
            activations.append(sums if layer is self.layers[-1] else np.maximum(sums, 0, out=sums))
        errors = errors_of(activations.pop())
        self.steps += 1
        step = rate * min(1, self.steps / WARM_UP_STEPS) * sqrt(1 - 0.999**self.steps)
        for index, layer in reversed(list(enumerate(self.layers))):
            gradient = np.vstack([activations[index].T @ errors, np.ones(len(errors), np.float32) @ errors])
            if index:
                errors = errors @ layer[:-1].T
                errors *= activations[index] > 0
            _adam(layer.ravel(), gradient.ravel(), self.momentum[index].ravel(), self.variance[index].ravel(), step)

    def take_stored_layers(self, stored: list[list[list[int]]]) -> None:
        for layer, whole in zip(self.layers, stored, strict=True):
            layer[:] = np.array(whole) / 2**WEIGHT_BITS

    def stored_layers(self) -> list[list[list[int]]]:
        """As a weights file has them: integers, in units of 1 / 2**WEIGHT_BITS."""
        return [np.rint(layer * 2**WEIGHT_BITS).astype(int).tolist() for layer in self.layers]


@numba.njit(error_model="numpy", fastmath=True)  # type: ignore[untyped-decorator]
def _adam(weights: Array, gradient: Array, momentum: Array, variance: Array, step: float) -> None:
    # In single precision throughout, which fills the vectors.
    tiny, tenth, thousandth, rate, decay = np.array((1e-12, 0.1, 0.001, step, WEIGHT_DECAY), np.float32)
    for index in range(len(weights)):
        # The tiny terms keep unused weights out of the subnormal numbers, which are very slow.
        momentum[index] += tenth * (gradient[index] + tiny - momentum[index])
        variance[index] += thousandth * (gradient[index] * gradient[index] + tiny - variance[index])
        weights[index] -= rate * (momentum[index] / (np.sqrt(variance[index]) + thousandth) + decay * weights[index])
