"""Helpers that several groups of views use."""
