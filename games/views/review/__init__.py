"""The review of an ended match or of an uploaded record."""
