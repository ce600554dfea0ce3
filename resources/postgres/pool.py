"""Connections that a server keeps between requests, as opening one outlasts most queries."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from queue import Empty, Full, LifoQueue

from sqlalchemy.exc import DBAPIError

from pragsum.settings import Settings
from resources.home.layout import Home
from resources.postgres.database import Database, open_database

_MOST_IDLE = 4


class DatabasePool:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._idle: LifoQueue[tuple[ExitStack, Database]] = LifoQueue(_MOST_IDLE)

    @contextmanager
    def borrow(self, settings: Settings) -> Iterator[Database]:
        """Nothing that is written through it lasts. One that met an error is closed."""
        closing, database = self._take(settings)
        with closing:
            yield database
            database.rollback()
            kept = closing.pop_all()
        try:
            self._idle.put_nowait((kept, database))
        except Full:
            kept.close()

    def close(self) -> None:
        while not self._idle.empty():
            self._idle.get()[0].close()

    def _take(self, settings: Settings) -> tuple[ExitStack, Database]:
        with suppress(Empty):
            while True:
                closing, database = self._idle.get_nowait()
                try:
                    database.scalar("select 1")
                except DBAPIError:
                    # Postgres has been restarted since.
                    closing.close()
                else:
                    return closing, database
        closing = ExitStack()
        return closing, closing.enter_context(open_database(self._home, settings))
