"""The bots and the grading of moves. They see only one seat's observation, and do not import Django."""
