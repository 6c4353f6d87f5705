"""Profiles, leaderboards, stars, search and export, with the queries behind them."""
