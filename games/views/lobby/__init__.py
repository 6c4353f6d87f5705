"""The front page, the form for a new table, and quick match."""
