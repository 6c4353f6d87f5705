"""Clubs: their members, tables, results and standings."""
