"""The version of the code that reads files. Raise it, and homes read their files again."""

READER_VERSION = "4"


def reader_version(preset: str) -> str:
    """A file is read as its preset needs it."""
    return READER_VERSION if preset == "report" else f"{READER_VERSION} {preset}"
