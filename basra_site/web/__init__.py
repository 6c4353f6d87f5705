"""The lowest layer. Any app may import it, and it imports no app."""
