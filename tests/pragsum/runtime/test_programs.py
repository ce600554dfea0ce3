import pytest

from pragsum.errors import UnavailableError
from pragsum.runtime.programs import Program

INSTALLER = """
import atexit, os

atexit.register(os.kill, os.getpid(), 9)

class Gateway:
    def __init__(self, cache_dir): ...

class VirtualPackage:
    detect = list

async def solve(channels, specs, **options):
    if specs != ["tool"]:
        raise LookupError("no such package")

async def install(records, prefix, **options):
    prefix.mkdir()
"""


@pytest.fixture(autouse=True)
def installer_that_dies_on_exit(tmp_path, monkeypatch):
    (tmp_path / "rattler.py").write_text(INSTALLER)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))


def test_a_whole_install_counts_though_the_installer_cannot_exit_cleanly(tmp_path):
    program = Program("Tool", "tool", ("tool",))
    assert program.ensure() == tmp_path / "pragsum" / "programs" / "tool"
    assert program.is_fetched


def test_a_failed_install_names_its_cause():
    program = Program("Tool", "tool", ("other",))
    with pytest.raises(UnavailableError, match=r"Tool is needed .*\(no such package\)"):
        program.ensure()
    assert not program.is_fetched
