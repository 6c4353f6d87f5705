"""The table's page, its frames and its buttons."""
