"""Checks stored results against the moves that they came from."""
