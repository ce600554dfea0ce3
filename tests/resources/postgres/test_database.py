import socket

import psutil
import pytest
from sqlalchemy import create_engine, text

from pragsum.errors import UnavailableError, UsageError
from resources.home.layout import Home
from resources.home.setup import prepare_home
from resources.postgres.database import open_database
from resources.postgres.server import PrivateServer
from tests.support.homes import processes_in, settle


def connect(home):
    return open_database(home, prepare_home(home))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """A server that no home owns."""
    with PrivateServer(tmp_path_factory.mktemp("server")).running() as url:
        yield url


def test_the_last_one_out_stops_the_server_which_never_listens_on_a_port(home):
    with connect(home) as first:
        with connect(home) as second:
            assert second.scalar("show listen_addresses") == ""
        assert first.scalar("select count(*) from reports") == 25
    assert processes_in(home) == []


def test_a_server_that_never_finishes_stopping_is_ended_and_loses_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr("resources.postgres.server._ORDERLY_STOP_SECONDS", 0.1)
    with connect(home := Home(tmp_path)) as database:
        database.execute("create table kept as select 7")
        database.commit()
        query = "select pid from pg_stat_activity where backend_type = 'checkpointer'"
        psutil.Process(database.scalar(query)).suspend()
    assert processes_in(home) == []
    with connect(home) as database:
        assert database.scalar("table kept") == 7


def test_homes_that_share_a_named_server_keep_apart(server, tmp_path, monkeypatch):
    monkeypatch.setenv("PRAGSUM_DATABASE_URL", server.render_as_string())
    first, second = Home(tmp_path / "first"), Home(tmp_path / "second")
    prepare_home(first)
    (first.root / "inbox" / "note.txt").write_text("Revenue rose by a tenth in a hard year.\n")
    assert settle(first)["summaries"] == 3
    assert settle(second)["summaries"] == 0
    assert not (first.state / "postgres").exists()


def test_a_server_without_pgvector_names_the_fix(server, tmp_path, monkeypatch):
    engine = create_engine(
        server.set(drivername="postgresql+psycopg"), isolation_level="AUTOCOMMIT"
    )
    with engine.connect() as admin:
        admin.execute(text("create role plain login"))
        admin.execute(text("create database bare owner plain"))
    engine.dispose()
    url = server.set(username="plain", database="bare")
    monkeypatch.setenv("PRAGSUM_DATABASE_URL", url.render_as_string())
    with pytest.raises(UnavailableError, match="CREATE EXTENSION vector"), connect(Home(tmp_path)):
        pass


def test_an_unreachable_server_names_the_fix_and_not_the_password(tmp_path, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"postgres://ops:hunter2@127.0.0.1:{closed.getsockname()[1]}/reports"
        monkeypatch.setenv("PRAGSUM_DATABASE_URL", url)
        with (
            pytest.raises(UnavailableError, match="PRAGSUM_DATABASE_URL") as raised,
            connect(Home(tmp_path)),
        ):
            pass
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize("url", ["localhost", "mysql://h/db", "postgresql://me:p@ss@h/db"])
def test_a_malformed_address_is_a_wrong_call(tmp_path, monkeypatch, url):
    monkeypatch.setenv("PRAGSUM_DATABASE_URL", url)
    with pytest.raises(UsageError, match="should look like"), connect(Home(tmp_path)):
        pass


def test_a_home_from_a_later_version_is_left_alone(home):
    with connect(home) as database:
        database.execute("insert into migrations values ('999_future.sql')")
        database.commit()
    with pytest.raises(UnavailableError, match="Upgrade pragsum"), connect(home):
        pass
