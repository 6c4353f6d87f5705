"""Each player's first win."""
