from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _


class Cause(TextChoices):
    """Why a daily backup failed, for the admin. The codes are stored."""

    DISK_FULL = "disk_full", _("The disk is too full.")
    UNWRITABLE = "unwritable", _("The folder of backups cannot be written to.")
    DAMAGED = "damaged", _("The database is damaged.")
    NO_PROGRAM = "no_program", _("A program that it needs is not installed.")
    POSTGRES = "postgres", _("PostgreSQL could not copy the database.")
    STORAGE = "storage", _("The storage could not be reached, or did not take the file.")
    PROCESS = "process", _("Its process could not run to the end.")


class BackupError(Exception):
    """Its text is one line for the operator, in the English of the log."""

    def __init__(self, text: str, cause: Cause = Cause.PROCESS) -> None:
        super().__init__(text)
        self.cause = cause


class DamagedError(BackupError):
    """Its text says only what is wrong, for the caller to put in a sentence."""


def one_line(text: str) -> str:
    return " ".join(text.split())[:400]
