"""The bots, which choose moves. They see only one seat's observation, and do not import Django."""
