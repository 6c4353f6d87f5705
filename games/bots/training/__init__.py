"""Fits the expert's weights by self-play. Only `opponents` and the command's `--help` work without NumPy and numba."""
