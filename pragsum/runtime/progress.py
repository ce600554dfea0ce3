"""Lets a progress bar deep inside a reader name the file that it is about."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

file_being_read: ContextVar[str] = ContextVar("file_being_read", default="")


@contextmanager
def reading_file(name: str) -> Iterator[None]:
    # A control code in a file's name would act on the terminal.
    token = file_being_read.set("".join(filter(str.isprintable, name)))
    try:
        yield
    finally:
        file_being_read.reset(token)
