"""Who a typed name stands for."""

from collections.abc import Iterable

from accounts.names import fold


def repeated_name(names: Iterable[str]) -> str | None:
    """The first name that is another spelling of an earlier one. Spellings of one person share a `fold`."""
    seen = set()
    for name in names:
        if (key := fold(name)) in seen:
            return name
        seen.add(key)
    return None
