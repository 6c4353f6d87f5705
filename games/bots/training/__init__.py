"""Fits the expert's weights by self-play. Only `opponents` and the command's `--help` work without NumPy and numba."""

# What the shipped weights were fitted on.
ROUNDS = {"duel": 2_400_000, "general": 2_000_000, "teams": 2_400_000}
# These go on from another file's weights. The others start from nothing.
STARTS_FROM = {"teams": "general"}
