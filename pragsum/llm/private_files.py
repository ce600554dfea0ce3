"""Where a home keeps what it knows of its calls, in files that only their owner may read."""

from pathlib import Path

from pragsum.errors import UnavailableError
from pragsum.runtime.atomic import write_text


def state_folder(home: Path) -> Path:
    return home / ".state" / "llm"


def write_private(target: Path, text: str) -> None:
    try:
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_text(target, text, mode=0o600)
    except OSError as error:
        raise UnavailableError(
            f"{target.parent} can't be written ({error.strerror}); free some space, or allow it"
        ) from None
