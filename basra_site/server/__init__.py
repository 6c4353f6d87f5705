"""Runs the site under Daphne: start-up, shutdown, proxies, static files and backups."""
