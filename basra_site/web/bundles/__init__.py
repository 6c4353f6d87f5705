"""Joins the small static files that a page names, so that they come in few requests."""
