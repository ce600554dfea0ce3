"""Small files that only their owner may read, written whole or not at all."""

import os
from pathlib import Path
from tempfile import NamedTemporaryFile

from pragsum.errors import UnavailableError


def write_private(target: Path, data: bytes) -> None:
    try:
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with NamedTemporaryFile(dir=target.parent, prefix=".draft-", delete=False) as draft:
            draft.write(data)
            draft.flush()
            os.fsync(draft.fileno())
        Path(draft.name).replace(target)
    except OSError as error:
        raise UnavailableError(
            f"{target.parent} can't be written ({error.strerror}); free some space, or allow it"
        ) from None
