"""Players that see only their own seat's observation. Nothing here knows Django."""
