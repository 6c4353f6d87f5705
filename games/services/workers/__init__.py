"""The processes in which bots think and moves are graded."""
