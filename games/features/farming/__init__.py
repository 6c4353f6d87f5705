"""Looks for players who farm rating from other accounts, and opens cases. docs/fair-play.md explains the signs."""
