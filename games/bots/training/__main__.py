"""Fit the expert's weights by self-play. Needs NumPy; docs/bots.md has the commands for the shipped weights.

    python -m games.bots.training duel weights.json --rounds 20000 [--start older.json]

The network plays against itself and simpler opponents, and learns by TD(λ) to predict the rest of a round
after each move. The tables of habits are fitted to the same games by maximum likelihood.
"""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m games.bots.training", description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("tables", choices=("duel", "general"))
    parser.add_argument("output", type=Path)
    parser.add_argument("--rounds", type=int, default=20_000)
    parser.add_argument("--rate", type=float, default=0.002)
    parser.add_argument("--start", type=Path, help="weights to start from, instead of random ones")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args(argv)

    # Imported here because NumPy is optional.
    try:
        from .fitting import fit
    except ModuleNotFoundError as error:
        if error.name != "numpy":
            raise
        sys.exit("Training needs NumPy. Install it with: pip install '.[training]'")

    start = json.loads(args.start.read_text()) if args.start else None
    weights = fit(args.tables, args.rounds, args.rate, start, args.seed)
    args.output.write_text(json.dumps(weights, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
