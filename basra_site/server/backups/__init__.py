"""Backups: taking, pruning, sending and restoring them.

A backup is SQLite's own file or pg_dump's, with a seal after its end. `sqlite` and `postgres` have the same functions.
"""
