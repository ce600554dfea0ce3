import re
import shlex
import sys
import tomllib
from pathlib import Path

import pytest

from pragsum.errors import UnavailableError
from pragsum.runtime.extras import import_extra

PROJECT = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text())["project"]
EXTRAS = PROJECT["optional-dependencies"]


def test_a_missing_extra_is_named_with_a_command_for_this_python():
    with pytest.raises(
        UnavailableError, match=r"needs the module no_such, .* extra `dashboard`"
    ) as raised:
        import_extra("no_such.part", "dashboard")
    *command, package = shlex.split(str(raised.value).split("`")[-2])
    assert command == [sys.executable, "-m", "pip", "install"]
    assert sorted(re.findall(r"[^,<>=]+", package)) == sorted(
        re.findall(r"[^,<>=]+", *EXTRAS["dashboard"])
    )


def test_every_dependency_has_both_bounds():
    declared = [*PROJECT["dependencies"], *(each for extra in EXTRAS.values() for each in extra)]
    others = [each for each in declared if not each.startswith("pragsum[")]
    assert [each for each in others if not re.search(r">=[\d.]+,<[\d.]+$", each)] == []
