"""Reads the environment for `settings`."""
