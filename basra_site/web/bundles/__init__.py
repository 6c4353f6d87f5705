"""Joins the small static files that a page names, so that it needs one script, one stylesheet and one drawing."""
