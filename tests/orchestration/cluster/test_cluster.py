import os
import shutil
import signal
from contextlib import ExitStack

import psutil
import pytest

from benchmarks.crashes import SAMPLE, differences, results
from orchestration.cli import main
from orchestration.launch import launch
from resources.home.layout import Home
from resources.home.setup import prepare_home
from resources.planning.pipeline import open_pipeline
from resources.postgres.database import open_database
from resources.postgres.server import PrivateServer
from resources.store import locks, runs
from tests.support.homes import PRAGSUM, record
from tests.support.servers import free_port, redis_server, started, wait_until

PASSWORD = "hunter2"


@pytest.fixture(scope="module")
def postgres(tmp_path_factory):
    with PrivateServer(tmp_path_factory.mktemp("postgres")).running() as url:
        yield url.set(password=PASSWORD).render_as_string(hide_password=False)


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    with redis_server(tmp_path_factory.mktemp("redis"), PASSWORD) as url:
        yield url


def cluster_home(folder, postgres, redis, more=""):
    home = Home(folder / "home")
    prepare_home(home)
    settings = f'database.url = "{postgres}"\ncluster.redis_url = "{redis}"\n{more}'
    (home.root / "pragsum.toml").write_text(settings)
    return home


def start_worker(stack, home, name):
    log = home.root.parent / f"{name}.log"
    worker = stack.enter_context(started([PRAGSUM, "worker", "--home", home.root], log))
    wait_until(lambda: "Waiting for the steps" in log.read_text() or worker.poll() is not None)
    assert worker.poll() is None, log.read_text()
    return worker


def steps_held_up(database):
    query = "select count(*) from pg_locks where not granted and locktype = 'relation'"
    return database.scalar(query)


def test_two_workers_of_which_one_is_killed_make_the_tables_of_one_machine(
    demo, postgres, redis, tmp_path
):
    home = cluster_home(tmp_path, postgres, redis, "summaries.words = 400")
    for folder in ("inbox", "references"):
        shutil.copytree(demo.home.root / folder, home.root / folder, dirs_exist_ok=True)
    with ExitStack() as stack:
        doomed, _ = (start_worker(stack, home, name) for name in ("doomed", "spared"))
        database = stack.enter_context(open_database(home, prepare_home(home)))
        # Holds both workers in the middle of a batch, at its first write of a key figure.
        database.execute("lock table key_figures in share mode")
        run = stack.enter_context(started([PRAGSUM, "run", "--home", home.root], tmp_path / "log"))
        wait_until(lambda: steps_held_up(database) == 2 or run.poll() is not None)
        os.killpg(doomed.pid, signal.SIGKILL)
        database.rollback()
        assert run.wait(900) == 0, (tmp_path / "log").read_text()

    assert "was lost. Sending it again" in (tmp_path / "log").read_text()
    assert differences(results(demo.home.root), results(home.root)) == []
    [(schema,)] = record(home, "select current_schema() || '_dagster'")
    events = [event for (event,) in record(home, f"select event from {schema}.event_logs")]
    [(body, status)] = record(home, f"select run_body, status from {schema}.runs")
    assert status == "SUCCESS"
    assert any("summaries_batch[2]" in event for event in events)
    logs = [path.read_text() for path in tmp_path.glob("*log")]
    assert not any(PASSWORD in text for text in (body, *events, *logs))


def test_the_step_of_a_killed_run_ends_before_the_next_run_has_the_home(postgres, redis, tmp_path):
    home = cluster_home(tmp_path, postgres, redis)
    shutil.copy(min(SAMPLE.glob("reports/*.txt")), home.root / "inbox")
    with ExitStack() as stack:
        worker = start_worker(stack, home, "worker")
        database = stack.enter_context(open_database(home, prepare_home(home)))
        database.execute("lock table documents in share mode")
        run = stack.enter_context(started([PRAGSUM, "run", "--home", home.root], tmp_path / "log"))
        wait_until(lambda: steps_held_up(database))
        [busy] = psutil.Process(worker.pid).children()
        run.kill()
        with open_pipeline(home) as pipeline:
            assert not locks.is_held(pipeline.database, locks.STEPS)
            assert runs.last_run(pipeline.database).outcome == "died"
        wait_until(lambda: not busy.is_running())
        assert database.scalar("select count(*) from documents") == 0
        assert worker.poll() is None


def test_a_run_with_no_worker_or_no_redis_says_so(postgres, redis, tmp_path, monkeypatch):
    home = cluster_home(tmp_path, postgres, redis, "cluster.wait_seconds = 1")
    wrong_password = redis.replace(PASSWORD, "hunter3")
    closed = f"redis://:{PASSWORD}@127.0.0.1:{free_port()}/0"
    expected = {redis: "pragsum worker", wrong_password: "Redis can't", closed: "Redis can't"}
    for url, named in expected.items():
        monkeypatch.setenv("PRAGSUM_REDIS_URL", url)
        with open_pipeline(home) as pipeline:
            [fault] = launch(pipeline, ["reports"]).faults
        assert named in fault
        assert "hunter" not in fault


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ("", "has no cluster"),
        ('cluster.redis_url = "redis://127.0.0.1:1/0"', "the home's own is private"),
        ('cluster.redis_url = "127.0.0.1:1"', "should look like"),
        ('cluster.redis_url = "redis://:hunter/2@127.0.0.1:1"', "should look like"),
    ],
)
def test_a_worker_names_what_its_home_lacks(tmp_path, capsys, settings, named):
    (tmp_path / "pragsum.toml").write_text(settings)
    assert main(["worker", "--home", str(tmp_path)]) == 2
    message = capsys.readouterr().err
    assert named in message
    assert "hunter" not in message
