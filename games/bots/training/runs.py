"""A long fit: its progress, its checkpoints and its output."""

import json
import sys
from importlib.resources import files
from pathlib import Path
from time import monotonic

import numpy as np

from games.bots.core.habits import COUNTER, TACTICIAN

from . import STARTS_FROM
from .fitting import Fit
from .learner import Array

CHECKPOINT_SECONDS = 30
REPORTS = 10
# A report's leads are over this many tables, with a standard error of about 0.6.
TABLES_MEASURED = 100


def checkpoint_of(output: Path) -> Path:
    return output.with_suffix(".checkpoint.npz")


def resume_or_start(name: str, rounds: int, seed: int, output: Path) -> Fit:
    fit, path = Fit.from_nothing(name, rounds, seed), checkpoint_of(output)
    if not path.exists():
        if name in STARTS_FROM:
            beside = output.with_name(earlier := f"{STARTS_FROM[name]}.json")
            fit.take_over((beside if beside.exists() else files("games.bots") / "weights" / earlier).read_bytes())
        # Saving at once shows up a folder that cannot be written to.
        output.parent.mkdir(parents=True, exist_ok=True)
        save(fit, output)
        return fit
    with np.load(path) as stored:
        if stored["run"] != _describe(fit):
            raise ValueError(f"{path} is from another run ({stored['run']}). Resume that one, or delete the file.")
        for key, array in _arrays(fit).items():
            array[:] = stored[key]
        fit.played = int(stored["played"])
        for learner, steps in zip(fit.learners.values(), stored["steps"], strict=True):
            learner.steps = int(steps)
    return fit


def save(fit: Fit, output: Path) -> None:
    # Renaming is atomic, so a run that is killed leaves a whole checkpoint.
    partial = output.with_suffix(".partial.npz")
    steps = [learner.steps for learner in fit.learners.values()]
    np.savez(partial, allow_pickle=False, run=_describe(fit), played=fit.played, steps=steps, **_arrays(fit))
    partial.replace(checkpoint_of(output))


def train(fit: Fit, output: Path) -> None:
    print(f"{fit.name}: compiling, then going on from round {fit.played:,} of {fit.rounds:,}", flush=True)
    try:
        _play_on(fit, output)
    except KeyboardInterrupt:
        sys.exit(f"{fit.name}: stopped. Give the same command again to resume.")
    save(fit, output)
    output.write_text(json.dumps(fit.weights(), separators=(",", ":")) + "\n")
    print(f"{fit.name}: wrote {output}", flush=True)


def _play_on(fit: Fit, output: Path) -> None:
    saved_at, saved_rounds = monotonic(), fit.played
    while (before := fit.played) < fit.rounds:
        fit.advance()
        if (elapsed := monotonic() - saved_at) > CHECKPOINT_SECONDS:
            save(fit, output)
            minutes = (fit.rounds - fit.played) * elapsed / (fit.played - saved_rounds) / 60
            estimate = f", about {minutes:.0f} min to go" if fit.played - saved_rounds > fit.played - before else ""
            print(f"{fit.name}: {fit.played:,} of {fit.rounds:,} rounds{estimate}", flush=True)
            saved_at, saved_rounds = monotonic(), fit.played
        # A short run would spend longer on measuring than on learning.
        if fit.rounds >= 100_000 and REPORTS * fit.played // fit.rounds > REPORTS * before // fit.rounds:
            counter, hard = (fit.lead_over(rival, TABLES_MEASURED) for rival in (COUNTER, TACTICIAN))
            print(
                f"{fit.name}: with no search, {counter:+.1f} a round on a counter and {hard:+.1f} on hard", flush=True
            )


def _describe(fit: Fit) -> str:
    return f"{fit.name} --rounds {fit.rounds} --seed {fit.seed}"


def _arrays(fit: Fit) -> dict[str, Array]:
    return {
        f"{key}{index}": array
        for key, learner in fit.learners.items()
        for index, array in enumerate((*learner.layers, *learner.momentum, *learner.variance))
    }
