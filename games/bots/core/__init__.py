"""All of the bots' searching, compiled by numba. `games.bots.thinking` is its face to plain Python.

Its data are NumPy records, which numba passes as pointers, so nothing is allocated. Seat 0 always leads.
"""
