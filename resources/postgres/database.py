"""A connection to a home's schema, on its private Postgres or on a named one."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, TypeVar, cast

import psycopg
from pgvector.psycopg import register_vector
from sqlalchemy import URL, Connection, NullPool, create_engine, event, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError, OperationalError

from pragsum.errors import UnavailableError, UsageError
from pragsum.settings import Settings
from resources.home.access import require_writable
from resources.home.layout import Home
from resources.home.lost_record import refuse_if_used_before
from resources.home.setup import home_id
from resources.postgres.errors import URL_VARIABLE, cause_of, postgres_fault
from resources.postgres.schema import prepare
from resources.postgres.server import PrivateServer

Record = TypeVar("Record")

# If either machine vanishes, the other drops the connection and its locks within a minute.
_KEEPALIVES = {"keepalives_idle": 30, "keepalives_interval": 10, "keepalives_count": 3}
_SESSION = {
    # Training and index builds are long, whatever the server's own limits.
    "statement_timeout": 0,
    "lock_timeout": 0,
    "idle_in_transaction_session_timeout": 0,
    "idle_session_timeout": 0,
    # A killed run's index build stops soon, and lets the next run have the lock.
    "client_connection_check_interval": 2000,
    **{f"tcp_{name}": value for name, value in _KEEPALIVES.items()},
}


@dataclass(frozen=True)
class Database:
    """Nothing lasts until `commit`."""

    connection: Connection
    url: URL
    schema: str

    def records(self, kind: type[Record], query: str, /, **values: object) -> list[Record]:
        """Each row as a NamedTuple or a dataclass, which takes the columns named as its fields."""
        result = self.connection.execute(text(query), values)
        columns = list(result.keys())
        positions = [columns.index(name) for name in cast(Any, kind).__match_args__]
        return [kind(*[row[at] for at in positions]) for row in result.all()]

    def record(self, kind: type[Record], query: str, /, **values: object) -> Record | None:
        return next(iter(self.records(kind, query, **values)), None)

    def rows(self, query: str, /, **values: object) -> list[tuple[Any, ...]]:
        """Plain tuples, for rows that are unpacked at once or only shown."""
        return list(map(tuple, self.connection.execute(text(query), values).all()))

    def column(self, query: str, /, **values: object) -> list[Any]:
        return list(self.connection.scalars(text(query), values))

    def scalar(self, query: str, /, **values: object) -> Any:
        return self.connection.scalar(text(query), values)

    def execute(self, statement: str, /, **values: object) -> int:
        return self.connection.execute(text(statement), values).rowcount

    def commit(self) -> None:
        self.connection.commit()

    def rollback(self) -> None:
        self.connection.rollback()

    def start_checkpoint(self) -> None:
        """Has the server begin to write out its changes, and doesn't wait for that."""
        connection = psycopg.pq.PGconn.connect(self.driver.info.dsn.encode())
        with suppress(psycopg.OperationalError):
            connection.send_query(b"checkpoint")
        connection.finish()

    @property
    def driver(self) -> psycopg.Connection[Any]:
        return cast("psycopg.Connection[Any]", self.connection.connection.driver_connection)

    def replace_rows(
        self,
        table: str,
        owner: Mapping[str, object],
        rows: Iterable[Sequence[object]],
        binary_types: Sequence[str] = (),
    ) -> int:
        """Swaps one owner's rows for new ones by COPY. The owner's column is the table's first."""
        [(column, key)] = owner.items()
        deleted = self.execute(f"delete from {table} where {column} = :key", key=key)
        form = "binary" if binary_types else "text"
        with self.driver.cursor() as cursor:
            with cursor.copy(f"copy {table} from stdin (format {form})") as copy:
                if binary_types:
                    copy.set_types(binary_types)
                for row in rows:
                    copy.write_row((key, *row))
            return max(deleted, cursor.rowcount)


@contextmanager
def open_database(home: Home, settings: Settings, *, vectors: bool = True) -> Iterator[Database]:
    """A caller that connects often should turn `vectors` off, as its adapters are never freed."""
    schema = f"pragsum_{home_id(home)}"
    with hold_server(home, settings) as url:
        try:
            with _connect(url) as connection:
                database = Database(connection, url, schema)
                if database.scalar("select to_regnamespace(:schema)", schema=schema) is None:
                    _refuse_a_new_record(home, f"its Postgres has no schema {schema}")
                prepare(connection, schema, _SESSION)
                if vectors:
                    register_vector(database.driver)
                database.commit()
                yield database
        except (OperationalError, psycopg.OperationalError) as error:
            raise postgres_fault(home, error) from error


def named_server(settings: Settings) -> str:
    return (os.environ.get(URL_VARIABLE) or settings.database.url).strip()


@contextmanager
def hold_server(home: Home, settings: Settings) -> Iterator[URL]:
    if named := named_server(settings):
        yield _parse_url(named)
        return
    require_writable(home, home.state)
    if not (server := PrivateServer(home.state)).exists:
        _refuse_a_new_record(home, "its own Postgres, in .state/postgres, is not there")
    with server.running() as url:
        yield url


def _refuse_a_new_record(home: Home, what_is_lost: str) -> None:
    refuse_if_used_before(
        home,
        what_is_lost,
        f"if the record is on another server, correct {URL_VARIABLE} (or database.url in the "
        "settings); else restore it from a backup, as the runbook shows",
    )


def _parse_url(named: str) -> URL:
    wrong = UsageError(
        f"{URL_VARIABLE}, or database.url in the settings, should look like "
        "postgresql://USER:PASSWORD@HOST:5432/DATABASE, with any @ in the password written %40."
    )
    try:
        url = make_url(named)
    except (ArgumentError, ValueError):
        raise wrong from None
    if url.get_backend_name() not in ("postgresql", "postgres") or "@" in (url.host or ""):
        raise wrong
    return url.set(drivername="postgresql")


def _connect(url: URL) -> Connection:
    engine = create_engine(
        url.set(drivername="postgresql+psycopg"),
        poolclass=NullPool,
        connect_args={"connect_timeout": 10, "client_encoding": "utf8", **_KEEPALIVES},
        # Reports' text stays out of error messages.
        hide_parameters=True,
    )
    try:
        connection = engine.connect()
    except DBAPIError as error:
        raise UnavailableError(
            f"Postgres can't be reached ({cause_of(error)}). Start it, correct {URL_VARIABLE} "
            "(or database.url in the settings), or unset that to use the home's own server."
        ) from None

    @event.listens_for(engine, "do_connect")
    def refuse_to_reconnect(*_: object) -> None:
        """A new connection would hold none of the lost one's locks."""
        if connection.invalidated:
            raise psycopg.OperationalError("the connection was lost")

    return connection
