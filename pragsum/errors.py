"""Errors that are the user's to fix. Each message gives the cause and what to do about it."""


class PragsumError(Exception):
    """Shown to the user as it stands, with no traceback."""


class UnreadableError(PragsumError):
    """One input can't be read; the others go on."""


class UsageError(PragsumError):
    """A wrong call or setting."""


class UnavailableError(PragsumError):
    """Something that the work needs, such as a program or a server, is not there just now."""
