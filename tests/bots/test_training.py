import json
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import pytest

from games.bots.arena import play_match
from games.bots.training.__main__ import main
from games.engine.rules import Rules

from .tables import level


@pytest.fixture
def fitting():
    pytest.importorskip("numba")
    return pytest.importorskip("games.bots.training.fitting")


@pytest.mark.slow
def test_a_tiny_fit_writes_weights_that_the_expert_can_play_with(fitting, tmp_path, monkeypatch):
    from games.bots import thinking

    output = tmp_path / "weights.json"

    main(["duel", str(output), "--rounds", "16"])

    model = thinking.read_model(output.read_bytes())
    monkeypatch.setattr(thinking, "model_for", lambda rules: model)
    *_, game = play_match(Rules.of(target=0), [level("expert", effort=0.1)] * 2, seed=0)
    assert game.finished
    assert list(tmp_path.iterdir()) == [output]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["duel", "general"])
def test_a_tiny_fit_beats_its_own_start(fitting, name):
    from games.bots.core.habits import COUNTER

    fit = fitting.Fit.from_nothing(name, rounds=4000, seed=0)
    at_the_start = fit.lead_over(COUNTER, tables=100)

    while fit.played < fit.rounds:
        fit.advance()

    # Each lead has a standard error of about 1.
    assert fit.lead_over(COUNTER, tables=100) > max(0, at_the_start + 5)


@pytest.mark.slow
def test_the_fit_for_teams_goes_on_from_the_general_weights_beside_it_or_the_shipped_ones(fitting, tmp_path):
    from games.bots.training.runs import resume_or_start

    shipped = json.loads((files("games.bots") / "weights" / "general.json").read_bytes())
    assert resume_or_start("teams", 16, 0, tmp_path / "alone" / "teams.json").weights() == shipped

    main(["general", str(tmp_path / "general.json"), "--rounds", "16"])

    beside = json.loads((tmp_path / "general.json").read_bytes())
    assert resume_or_start("teams", 16, 0, tmp_path / "teams.json").weights() == beside != shipped


@pytest.mark.slow
def test_a_stopped_run_resumes_to_the_same_weights_and_no_other_run_takes_it_over(
    fitting, tmp_path, monkeypatch, capsys
):
    whole, resumed, advance = tmp_path / "whole.json", tmp_path / "resumed.json", fitting.Fit.advance
    main(["general", str(whole), "--rounds", "500"])

    def advance_until_stopped(fit):
        if fit.played > 200:
            raise KeyboardInterrupt
        advance(fit)

    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="same command again"):
        patch.setattr("games.bots.training.runs.CHECKPOINT_SECONDS", 0)
        patch.setattr(fitting.Fit, "advance", advance_until_stopped)
        main(["general", str(resumed), "--rounds", "500"])
    assert not resumed.exists()
    with pytest.raises(SystemExit, match=r"another run \(general --rounds 500 --seed 0\)"):
        main(["general", str(resumed), "--rounds", "600"])
    main(["general", str(resumed), "--rounds", "500"])

    assert "going on from round 240 of 500" in capsys.readouterr().out
    assert resumed.read_text() == whole.read_text()


@pytest.mark.parametrize("arguments", [["duel", "."], ["all", __file__], ["duel", "weights.json", "--rounds", "0"]])
def test_arguments_that_could_not_work_are_refused_before_any_training(arguments):
    with pytest.raises(SystemExit, match="2"):
        main(arguments)


def test_without_numpy_the_baselines_import_and_the_command_says_what_to_install(tmp_path):
    script = (
        "import runpy, sys; sys.modules.update(numpy=None, numba=None, django=None, tests=None);"
        "import games.bots.baselines; runpy.run_module('games.bots.training', run_name='__main__')"
    )
    command = [sys.executable, "-c", script, "duel", tmp_path / "weights.json"]

    result = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)

    assert result.returncode == 1
    assert result.stderr == "Training needs NumPy and numba. Install them with: pip install '.[training]'\n"
