"""Hears from the operating system that a file has landed, so that nothing waits for the next look.

It is only a hint. A network share tells nothing of what other machines write.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from os import fsdecode
from pathlib import Path

from watchdog import events
from watchdog.observers import Observer

from pragsum.documents.listing import is_ignored
from resources.home.folders import Folder, LocalFolder
from resources.home.layout import Home

# A file is closed only once it is written. One that is moved in from elsewhere counts as created.
_ARRIVALS: list[type[events.FileSystemEvent]] = [
    events.FileClosedEvent,
    events.FileCreatedEvent,
    events.FileMovedEvent,
    events.DirCreatedEvent,
    events.DirMovedEvent,
]


@contextmanager
def on_arrival(home: Home, folder: Folder, tell: Callable[[], None]) -> Iterator[None]:
    """`tell` is called in another thread."""
    observer = Observer()
    if isinstance(folder, LocalFolder):
        watched, root = folder.path.resolve(), home.root.resolve()
        handler = _Handler(tell, root if root.is_relative_to(watched) else None)
        observer.schedule(handler, str(watched), recursive=True, event_filter=_ARRIVALS)
        # The folder may be missing, or have more subfolders than the system lets us watch.
        with suppress(OSError):
            observer.start()
    try:
        yield
    finally:
        if observer.is_alive():
            observer.stop()
            observer.join()


@dataclass(eq=False)
class _Handler(events.FileSystemEventHandler):
    tell: Callable[[], None]
    # The home, where it lies inside the folder.
    left_out: Path | None

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        path = Path(fsdecode(event.dest_path or event.src_path))
        if not (is_ignored(path.name) or (self.left_out and path.is_relative_to(self.left_out))):
            self.tell()
