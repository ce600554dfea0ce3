"""Previews that name or quote reports. They are files, and Dagster's tables hold only links.

Dagster has no call that changes an event, so `pragsum remove` could not take a report out of one.
"""

from datetime import datetime
from pathlib import Path

from pragsum.runtime.atomic import write_text
from resources.home.layout import Home

# Where `pragsum serve` shows them.
PREVIEWS_URL = "/previews"


def previews_folder(home: Home) -> Path:
    return home.state / "previews"


def save_preview(home: Home, name: str, markdown: str) -> str:
    """Replaces the earlier preview of this name, and gives its URL."""
    write_text(previews_folder(home) / f"{name}.md", markdown, mode=0o600)
    return f"{PREVIEWS_URL}/{name}"


def delete_previews(home: Home, before: datetime) -> None:
    """Those of one run, whose names end in its id. The others are replaced as they go."""
    for file in previews_folder(home).glob(f"*-{'[0-9a-f]' * 8}.md"):
        if file.stat().st_mtime < before.timestamp():
            file.unlink()


def read_preview(home: Home, name: str) -> str | None:
    found = (file for file in previews_folder(home).glob("*.md") if file.stem == name)
    return next((file.read_text("utf-8") for file in found), None)
