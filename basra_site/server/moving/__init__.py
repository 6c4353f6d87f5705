"""Moving a site from SQLite to PostgreSQL."""


class MoveError(Exception):
    """One line that names the cause, and what to do."""
