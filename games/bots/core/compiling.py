"""What is particular to numba. No sum is reordered and none fused, so that every machine gives the same bits."""

from collections.abc import Callable
from functools import cache, wraps
from inspect import signature
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import UserProvidedCacheLocator
from numba.extending import register_jitable

from games.bots.readiness import cache_folder

# Its fields are those of the layout that it was made from.
Record = Any
Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_CACHE_LINE = 64
_NUMBERS = {int: numba.int64, float: numba.float64, bool: numba.boolean}
_ENTRIES: list[Callable[[], Any]] = []


class CacheLocator(UserProvidedCacheLocator):  # type: ignore[misc]
    """numba's own cache is beside the source, which may be read-only."""

    def get_cache_path(self) -> str:
        return str(cache_folder())

    @classmethod
    def from_function(cls, function: Callable[..., Any], source: str) -> "CacheLocator":
        return cls(function, source)


numba.config.CACHE_LOCATOR_CLASSES = f"{__name__}.{CacheLocator.__name__}"


def compiled(function: Function) -> Function:
    """For calls from compiled code."""
    return cast(Function, register_jitable(**_OPTIONS)(function))


def recursive(function: Function) -> Function:
    """It must call itself with the very types that it was called with, or it cannot be cached."""
    return cast(Function, numba.njit(**_OPTIONS)(function))


def entry(fields: np.dtype[np.void], *, is_cached: bool = True) -> Callable[[Function], Function]:
    """For calls from Python, with a `blank` record of these fields and then numbers of the annotated types."""

    def decorate(function: Function) -> Function:
        @cache
        def machine_code() -> Any:
            _, *numbers = signature(function).parameters.values()
            types = numba.from_dtype(fields), *(_NUMBERS[each.annotation] for each in numbers)
            return numba.njit(cache=is_cached, **_OPTIONS)(function).compile(types)

        @wraps(function)
        def call(record: Record, *numbers: float) -> Any:
            if record.dtype is not fields:
                raise TypeError(f"{function.__name__} was given another kind of record")
            # As bytes, since NumPy takes milliseconds to describe so large a record to a caller.
            return machine_code()(record.base.view(np.uint8), *numbers)

        if is_cached:
            _ENTRIES.append(machine_code)
        return cast(Function, call)

    return decorate


def compile_entries() -> None:
    """So that no later call has to wait."""
    for machine_code in _ENTRIES:
        machine_code()


def layout(**fields: Any) -> np.dtype[np.void]:
    """Each field is a type, or a type and a shape. Large ones start on a cache line, where vectors load fastest."""
    formats = [np.dtype(field) for field in fields.values()]
    alignments = [_CACHE_LINE if each.itemsize >= 2 * _CACHE_LINE else each.alignment for each in formats]
    offsets, size = [], 0
    for each, alignment in zip(formats, alignments, strict=True):
        offsets.append(size := size + -size % alignment)
        size += each.itemsize
    size += -size % max(alignments)
    return np.dtype({"names": list(fields), "formats": formats, "offsets": offsets, "itemsize": size}, align=True)


def blank(fields: np.dtype[np.void]) -> Record:
    memory = np.zeros(fields.itemsize + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + fields.itemsize].view(fields)[0]
