"""A player's level: the rating that their choices alone suggest. Only `choices.py` is asked inside a worker."""
