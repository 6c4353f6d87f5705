"""Analyses of ended matches, and uploaded records."""
