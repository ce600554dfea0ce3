"""The secret that lets its holder into `pragsum serve`."""

import secrets
from contextlib import suppress
from pathlib import Path

from pragsum.runtime.atomic import write_text
from resources.home.layout import Home

_RANDOM_BYTES = 24


def token_file(home: Home) -> Path:
    return home.state / "serve-token"


def access_token(home: Home) -> str:
    """It outlasts a restart, for a proxy's sake. One that other users could read is replaced."""
    file = token_file(home)
    with suppress(FileNotFoundError):
        token = file.read_text("ascii", errors="ignore").strip()
        if token.isalnum() and len(token) >= _RANDOM_BYTES and not file.stat().st_mode & 0o077:
            return token
    write_text(file, token := secrets.token_hex(_RANDOM_BYTES), mode=0o600)
    return token
