"""How much of a result the cards decided. docs/luck.md has the method."""
