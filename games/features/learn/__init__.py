"""Lessons, puzzles and insights. None of them is a match. docs/learning.md describes them."""
