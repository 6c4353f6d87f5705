"""How much of a result the cards decided.

The real deal, and other deals of the same unseen cards, are played to their end, and the network forecasts the rest of
the round. Each seat is played by simple policies, weighted by how well they fit its moves in the round's earlier deals.
Nothing uses the real order of the stock or any later move, so luck averages zero whoever is stronger.
"""
