"""The pages about the site, and what it stores about a player."""
