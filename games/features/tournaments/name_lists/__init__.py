"""Reads the names in a list that was pasted from a chat or a spreadsheet."""
