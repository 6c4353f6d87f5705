"""Programs written against a release keep working. tests/data/names/ lists each release's modules, and under the
public ones their names, with `=` after each parameter that may be left out."""

import inspect
import subprocess
import sys
from functools import reduce
from importlib import import_module
from math import exp

import pytest

from basra_site.web import moved
from tests.server import ROOT


def released():
    modules = {}
    for listing in [ROOT / "tests/data/names/1.0.txt", *(ROOT / "tests/data/names").glob("*.txt")]:
        for line in listing.read_text().splitlines():
            if not line.startswith(" "):
                names = modules.setdefault(line, set())
            else:
                names.add(line.strip())
    return modules


RELEASED = released()
# Importing this sets up a server. tests/ops/test_start_up.py runs it under `daphne`.
WIRING = {"basra_site.asgi"}


def check_call(function, parameters):
    """Whatever could be passed then can be passed now: by position, by name, and with only what was required."""
    signature = inspect.signature(function)
    written = parameters.split(", ") if parameters else []
    star = next((index for index, name in enumerate(written) if name.startswith("*")), len(written))
    positional = [name.rstrip("=") for name in written[:star]]
    assert list(signature.parameters)[: len(positional)] == positional
    kinds = {parameter.kind for parameter in signature.parameters.values()}
    assert any(name.startswith("**") for name in written) <= (inspect.Parameter.VAR_KEYWORD in kinds)
    by_name = [name for name in written[star:] if not name.startswith("*")]
    signature.bind(*positional, **{name.rstrip("="): None for name in by_name})
    required = [name for name in written[:star] if not name.endswith("=")]
    signature.bind(*required, **{name: None for name in by_name if not name.endswith("=")})


@pytest.mark.parametrize("path", sorted(set(RELEASED) - WIRING))
def test_a_released_module_has_its_names_and_takes_their_arguments(path):
    module = import_module(path)
    for line in RELEASED[path]:
        name, called, parameters = line.partition("(")
        found = reduce(getattr, name.split("."), module)
        if called:
            check_call(found, parameters.removesuffix(")"))


def test_an_old_path_is_the_same_module_and_not_a_copy():
    from games.services.table import Setting

    from games.services import seating
    from games.services.matches import seating as new
    from games.services.matches.table import TableInfo

    assert seating is new and new.__spec__.name == "games.services.matches.seating"
    assert Setting is TableInfo


def test_a_star_import_from_a_module_that_became_a_package():
    names = {}
    exec("from games.services.ratings import *", names)
    assert {"rate", "why_unrated"} <= set(names)


def test_an_unknown_name_is_still_an_error():
    with pytest.raises(ImportError):
        from games.services.ratings import nothing  # noqa: F401
    with pytest.raises(ModuleNotFoundError):
        import_module("games.services.nothing")


def test_old_paths_of_workers_need_no_django():
    program = "import sys, games.services.analysis_job; from games.services.workers import workers\n"
    program += "assert 'django' not in sys.modules"
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True)


def test_the_table_of_moves_names_only_released_paths():
    assert set(moved.MODULES) <= set(RELEASED) and set(moved.NAMES) <= set(moved.MODULES)


def test_habits_given_as_tables_read_a_move_as_they_did_in_the_first_release():
    from games.bots.beliefs import Beliefs, Habits, choices_made, clue
    from games.bots.floors import STYLES
    from games.bots.position import Position
    from games.engine.game import start
    from games.engine.rules import Rules

    tells = [[[(temper + 1) * seen / 50 for seen in range(STYLES + 1)]] * STYLES for temper in range(3)]
    habits, rules = Habits([[0.0] * STYLES] * 3, tells), Rules.of("classic")
    game = start(rules, rules.fresh_deck())
    game = game.play(game.observe(game.turn).legal_moves()[0])
    view = game.observe(game.turn)
    floors = Position.of(view).floors
    (made,) = choices_made(view, floors)

    beliefs = Beliefs.of(view, floors, habits)

    assert habits.tells is tells and beliefs.temperaments[made.seat] == [0.5, 0.25, 0.25]
    assert [beliefs.odds[made.seat][kind] for kind in floors.kinds] == pytest.approx(
        [exp(1.75 * clue(made.floor, made.option, kind) / 50) for kind in floors.kinds]
    )
