"""Ratings and careers, which are updated when a match ends."""
