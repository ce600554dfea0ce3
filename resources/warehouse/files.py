"""Deletes and replaces the warehouse's files, and none that an analyst keeps beside them."""

import filecmp
import sys
from pathlib import Path

from pragsum.runtime.atomic import remove, remove_drafts, replacing, set_aside
from resources.home.layout import Home
from resources.outputs.files import describe_kept
from resources.warehouse.spare import spare_file


def link_metrics(home: Home, file_name: str) -> None:
    _set_aside_users_metrics(home)
    with replacing(home.metrics) as link:
        link.symlink_to(Path(home.warehouse.name, file_name))


def delete_published(home: Home, *, but: str | None, spare: str | None = None) -> None:
    """With none to keep, the link goes too. The file `spare` is hidden, for the next draft."""
    if but is None:
        _set_aside_users_metrics(home)
        home.metrics.unlink(missing_ok=True)
    remove_drafts(home.warehouse)
    remove(spare_file(home))
    if spare:
        (home.warehouse / spare).rename(spare_file(home))
    for file in home.warehouse_files():
        if not (but and file.name.startswith(but)):
            remove(file)


def _set_aside_users_metrics(home: Home) -> None:
    """A copy of a home that followed links has the published file's bytes there."""
    metrics = home.metrics
    if metrics.is_symlink():
        is_users = not Home.is_warehouse_file(metrics.readlink())
    else:
        is_users = metrics.exists() and not any(
            filecmp.cmp(metrics, file, shallow=False) for file in home.warehouse_files()
        )
    if is_users:
        print(describe_kept(metrics, set_aside(metrics)), file=sys.stderr)
