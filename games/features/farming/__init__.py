"""Looks for rating farms and for players who copy the bot, and opens cases. docs/moderation.md lists the signs."""
