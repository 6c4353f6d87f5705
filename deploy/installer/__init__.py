"""What `deploy/install` runs. It uses the system's Python, so it has only the standard library and the engine."""
