"""Finds and solves puzzles. docs/learning.md has the method."""
