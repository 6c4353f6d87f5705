"""Helpers that several groups of views use, and the health check."""
