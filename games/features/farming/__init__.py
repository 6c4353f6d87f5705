"""Looks for rating farms and for players who copy the bot, and opens cases. docs/fair-play.md explains the signs."""
