class BackupError(Exception):
    """Its text is one line for the operator."""


class DamagedError(BackupError):
    """Its text is the bare cause."""


def one_line(text: str) -> str:
    return " ".join(text.split())[:400]
