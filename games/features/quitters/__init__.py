"""Warns players who keep abandoning matches with strangers, then keeps them out of quick match for a while."""
