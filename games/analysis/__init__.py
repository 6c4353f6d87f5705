"""What a match shows about its moves: grades, reasons, chances, luck and puzzles. It does not import Django."""
