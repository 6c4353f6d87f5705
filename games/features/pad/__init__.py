"""The score pad, for real cards. It runs in the browser, so that it needs no account and no connection."""
