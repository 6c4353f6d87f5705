"""Features add their own checks here. Each gives a sentence for everything that it finds wrong."""

from collections.abc import Callable, Iterator

checks: list[Callable[[], Iterator[str]]] = []
