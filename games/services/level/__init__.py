"""Players' levels: reading their evidence, and what is made of it."""
