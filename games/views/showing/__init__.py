"""Sharing a result or a moment: its link, and its picture."""
