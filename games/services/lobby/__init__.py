"""Ways to get a match with someone: quick match and rematch."""
