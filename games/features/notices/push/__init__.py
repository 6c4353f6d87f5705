"""Web push, for players who are not looking."""
