import tarfile
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data():
    """The public data beside the project. Tests that need it skip where it is absent."""
    folder = Path(__file__).parents[2] / "shared" / "data"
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
