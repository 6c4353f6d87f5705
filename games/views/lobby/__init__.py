"""Finding a game: the lists of tables, the form for a new one, Play and quick match."""
