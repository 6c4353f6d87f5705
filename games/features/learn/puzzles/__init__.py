"""The shipped puzzles, their ratings, and a player's own mistakes."""
