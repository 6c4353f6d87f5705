import sys
from functools import cache

from django.core.management.base import CommandError

from games.bots import readiness


@cache
def load_core() -> None:
    """For a command that is about to search. Standard output is left to its answers."""
    try:
        readiness.require_core()
        if not readiness.is_compiled():
            print("Compiling the bots. It takes about a minute, this once.", file=sys.stderr, flush=True)
        readiness.load_core()
    except readiness.CoreMissingError as error:
        raise CommandError(error) from None
    except ImportError as error:
        raise CommandError(f"numba cannot be imported ({' '.join(str(error).split())}); install it again") from None
