"""Fit the expert's weights by self-play.

    python -m games.bots.training all games/bots/weights
    python -m games.bots.training duel weights.json --rounds 20000

`all` fits duel.json and general.json from nothing, on one core each, and then teams.json. That goes on from the
general.json beside it, or else from the shipped one. A checkpoint is kept beside each output until the run is over:
to resume, give the same command again.
"""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from multiprocessing import get_context
from pathlib import Path

from . import ROUNDS, STARTS_FROM


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m games.bots.training", description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("tables", choices=("all", *ROUNDS))
    parser.add_argument("output", type=Path, help="a file, or for `all` a folder")
    parser.add_argument("--rounds", type=int, help="for each file; by default, as many as for the shipped one")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args(argv)
    if (args.rounds is not None and args.rounds < 1) or args.seed < 0:
        parser.error("--rounds must be at least 1, and --seed at least 0")
    if args.output.exists() and args.output.is_dir() != (args.tables == "all"):
        parser.error("the output must be a folder for `all`, and otherwise a file")

    # The matrices are small, so more threads would only fight the other fit for its core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imported here because the extra is optional.
    try:
        from .runs import checkpoint_of, resume_or_start, train
    except ModuleNotFoundError as error:
        if error.name not in ("numpy", "numba", "llvmlite"):
            raise
        sys.exit("Training needs NumPy and numba. Install them with: pip install '.[training]'")

    outputs = (
        {name: args.output / f"{name}.json" for name in ROUNDS} if args.tables == "all" else {args.tables: args.output}
    )
    # One that goes on from another's weights must wait for them.
    for is_later in (False, True):
        try:
            jobs = [
                (resume_or_start(name, args.rounds or ROUNDS[name], args.seed, path), path)
                for name, path in outputs.items()
                if (name in STARTS_FROM) == is_later
            ]
        except (OSError, ValueError) as error:
            sys.exit(str(error))
        _side_by_side(train, jobs)
    for path in outputs.values():
        checkpoint_of(path).unlink()


def _side_by_side(train: Callable[..., None], jobs: Sequence[tuple[object, Path]]) -> None:
    others = [get_context("spawn").Process(target=train, args=job, daemon=True) for job in jobs[1:]]
    for process in others:
        process.start()
    for job in jobs[:1]:
        train(*job)
    for process in others:
        process.join()
        if process.exitcode:
            sys.exit("A fit has failed. Give the same command again to resume it.")


if __name__ == "__main__":
    main()
