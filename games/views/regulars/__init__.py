"""The page of the regulars."""
