"""Knockout, round-robin and Swiss tournaments, online or with real cards."""
