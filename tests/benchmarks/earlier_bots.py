"""The bots of 3c17c6f, imported beside today's. They run on today's engine."""

import sys
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

from tests.benchmarks.cpu import checked_out

REVISION = "3c17c6f"


def import_earlier(cleanup, module):
    if "earlier_bots" not in sys.modules:
        folder = Path(checked_out(cleanup, REVISION)) / "games" / "bots"
        spec = spec_from_file_location("earlier_bots", folder / "__init__.py", submodule_search_locations=[str(folder)])
        sys.modules["earlier_bots"] = module_from_spec(spec)
    return import_module(f"earlier_bots.{module}")
