"""The rules page and its calculator."""
