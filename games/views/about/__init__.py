"""The pages about the site, its health check, and what it stores about a player."""
