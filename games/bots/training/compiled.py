"""The tools of the compiled simulator. Its data are NumPy records, which numba passes as plain pointers."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

# Its fields are those of the layout that it was made from.
Record = Any
Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    # Not cached on disk: numba would miss a change to a function or constant in another file.
    return cast(Function, numba.njit(error_model="numpy")(function))


def vectorised(function: Function) -> Function:
    """Compiled with leave to reorder sums."""
    return cast(Function, numba.njit(error_model="numpy", fastmath=True)(function))


def layout(**fields: Any) -> np.dtype[np.void]:
    """Each field is a type, or a type and a shape."""
    return np.dtype(list(fields.items()), align=True)


def blank(fields: np.dtype[np.void]) -> Record:
    return np.zeros(1, fields).view(np.recarray)[0]
