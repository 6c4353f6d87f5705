from .case import Case, Sign

__all__ = ["Case", "Sign"]
