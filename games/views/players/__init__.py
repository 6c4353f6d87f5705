"""Profiles, leaderboards, search and export, with the queries behind them. Nothing here writes."""
