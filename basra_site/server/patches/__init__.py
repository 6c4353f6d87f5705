"""Everything that overrides a dependency's private parts. `checks.py` stops a start if those have changed."""
