"""A match from its opening to its end."""
