import json
import subprocess
import sys
from pathlib import Path

import pytest

from games.bots import expert
from games.bots.arena import play_match
from games.bots.beliefs import Habits
from games.bots.model import Model
from games.bots.network import Network
from games.bots.training.__main__ import main
from games.engine.rules import Rules

from .tables import level


def test_a_tiny_fit_writes_weights_that_the_expert_can_play_with(tmp_path, monkeypatch):
    pytest.importorskip("numpy")
    output = tmp_path / "weights.json"

    main(["duel", str(output), "--rounds", "16"])

    stored = json.loads(output.read_text())
    model = Model(Network(stored["layers"]), Habits(stored["appeal"], stored["tells"]))
    monkeypatch.setattr(expert, "model_for", lambda rules: model)
    *_, game = play_match(Rules.of(target=0), [level("expert", effort=0.1)] * 2, seed=0)
    assert game.finished


def test_without_numpy_the_opponents_import_and_the_command_says_what_to_install(tmp_path):
    script = (
        "import runpy, sys; sys.modules.update(numpy=None, django=None, tests=None);"
        "import games.bots.training.opponents; runpy.run_module('games.bots.training', run_name='__main__')"
    )
    command = [sys.executable, "-c", script, "duel", tmp_path / "weights.json"]

    result = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)

    assert result.returncode == 1
    assert result.stderr == "Training needs NumPy. Install it with: pip install '.[training]'\n"
