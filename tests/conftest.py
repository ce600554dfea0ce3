import json
import os
import shutil
import sys
import tarfile
from dataclasses import dataclass
from pathlib import Path

import absl.logging
import pytest
from dagster._core.storage.defs_state.base import set_defs_state_storage
from filelock import FileLock
from hypothesis import settings

from resources.home.layout import Home
from tests.support.homes import configure, pragsum, processes_in

_TESTS = Path(__file__).parent

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")

# rouge-score brings this handler, which closes pytest's stream when Dagster sets logging up.
absl.logging.get_absl_handler().python_handler.setStream(sys.__stderr__)

# A developer's own home and server are never touched.
for name in [name for name in os.environ if name.startswith("PRAGSUM_")]:
    del os.environ[name]


@pytest.fixture(scope="session")
def shared_data():
    """The public data beside the project. Tests that need it skip where it is absent."""
    folder = _TESTS.parents[1] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public data is not in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def fns_sample(shared_data, tmp_path_factory):
    """100 FNS training reports: a folder with `annual_reports` and `gold_summaries`."""
    folder = tmp_path_factory.mktemp("fns")
    with tarfile.open(shared_data / "fns" / "training-01.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return folder / "training"


@pytest.fixture(autouse=True)
def restore_environment():
    before = dict(os.environ)
    # Opening a private home sets it.
    umask = os.umask(0o022)
    # Dagster keeps an open instance's storage in a context variable, which can outlive its test.
    with set_defs_state_storage(None):
        yield
    for name in os.environ.keys() - before.keys():
        del os.environ[name]
    os.environ.update(before)
    os.umask(umask)


@dataclass
class Demo:
    home: Home
    stdout: str
    stderr: str
    connections: Path


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """`pragsum demo`, run once, under a long and awkward path. Tests only read its home."""
    from pragsum.runtime.programs import POSTGRES

    POSTGRES.ensure()
    # With several processes, they share the folder above their own.
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    folder = shared / "demo" / ("it's a löng $path, " * 6).strip()
    folder.mkdir(parents=True, exist_ok=True)
    connections = folder / "connections.txt"
    environment = {
        "PRAGSUM_HOME": str(folder / "not-this-one"),
        "PRAGSUM_DATABASE_URL": "postgresql://127.0.0.1:1/not-this-one",
        "PYTHONPATH": os.pathsep.join([str(_TESTS / "support" / "watch"), str(_TESTS.parent)]),
        "CONNECTIONS_FILE": str(connections),
    }
    with FileLock(shared / "demo.lock"):
        if not (printed := shared / "demo.json").exists():
            result = pragsum("demo", cwd=folder, env=environment)
            assert result.returncode == 0, result.stderr
            assert processes_in(Home(folder / "pragsum-demo")) == []
            printed.write_text(json.dumps([result.stdout, result.stderr]))
        # A test that opens the home starts its Postgres, so each process has a copy.
        own = shutil.copytree(folder, base / "own" / folder.name, symlinks=True)
    return Demo(
        Home(own / "pragsum-demo"), *json.loads(printed.read_text()), own / connections.name
    )


@pytest.fixture
def home(demo, tmp_path):
    """A copy of the demo's home, to change."""
    copy = Home(shutil.copytree(demo.home.root, tmp_path / "home", symlinks=True))
    configure(copy, "")
    yield copy
    shutil.rmtree(tmp_path / "home")
