"""Runs `python -m games.bots.training` with the same arguments."""

from games.bots.training.__main__ import main

if __name__ == "__main__":
    main()
