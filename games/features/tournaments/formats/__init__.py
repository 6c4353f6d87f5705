"""Pairing and standings, as functions of the results so far. No Django, so that a worker can run them."""
