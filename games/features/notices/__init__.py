"""Tells players what waits for them: in the inbox, on every open page, and by web push."""
