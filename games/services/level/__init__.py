"""Players' levels: storing the evidence that analyses find, and reading it."""
