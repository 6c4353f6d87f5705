"""Short lessons with set cards."""
