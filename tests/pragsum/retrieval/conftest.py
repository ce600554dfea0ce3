import pytest

from pragsum.profile import Profile
from tests.pragsum.retrieval.fiction import write_tiny_model


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory):
    return write_tiny_model(tmp_path_factory.mktemp("tiny"))


@pytest.fixture(scope="session")
def starter():
    return Profile().embedder
