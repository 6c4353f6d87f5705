"""Following, blocking and challenging other players."""
