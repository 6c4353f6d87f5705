"""Where each seat is drawn, at a table and in a review."""

# Anticlockwise.
_POSITIONS = {2: ("bottom", "top"), 3: ("bottom", "right", "left"), 4: ("bottom", "right", "top", "left")}


def position(players: int, seat: int, bottom_seat: int) -> str:
    return _POSITIONS[players][(seat - bottom_seat) % players]
