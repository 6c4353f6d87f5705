"""Web push, for players who have no page open."""
