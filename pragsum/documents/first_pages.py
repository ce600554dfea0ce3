"""Lets a caller see a long scan's first pages while OCR is still at work on the others."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from pragsum.documents.model import Content

# Most reports have their highlights and their letter within so many pages.
FIRST_PAGES = 12

Listener = Callable[[Content], object]
first_pages_listener: ContextVar[Listener | None] = ContextVar("first_pages", default=None)


@contextmanager
def showing_first_pages(listener: Listener) -> Iterator[None]:
    """The listener is called in the process that reads the file."""
    token = first_pages_listener.set(listener)
    try:
        yield
    finally:
        first_pages_listener.reset(token)
