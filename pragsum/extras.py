"""Libraries that only some users need."""

from importlib import import_module
from types import ModuleType

from pragsum.errors import UnavailableError


def import_extra(module: str, extra: str) -> ModuleType:
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise UnavailableError(
            f"This needs {error.name}, which comes with pragsum's extra `{extra}`. "
            f'Install it with: pip install ".[{extra}]" in a clone of pragsum.'
        ) from None
