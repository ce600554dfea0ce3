"""Libraries that only some users need."""

import shlex
import sys
from importlib import import_module
from types import ModuleType

from pragsum.errors import UnavailableError


def import_extra(module: str, extra: str) -> ModuleType:
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise UnavailableError(
            f"This needs the module {error.name}, which comes with pragsum's extra `{extra}`: "
            f"run `{_install_command(extra)}`"
        ) from None


def _install_command(extra: str) -> str:
    """A pip command for this Python and the extra's packages. It needs no clone of pragsum."""
    from importlib.metadata import requires

    declared = (line.partition("; ") for line in requires("pragsum") or ())
    packages = [package for package, _, marker in declared if marker == f"extra == '{extra}'"]
    return shlex.join([sys.executable, "-m", "pip", "install", *packages])
