"""Lays out the FNS shared task's data as a home's reports and references."""

from pathlib import Path

from pragsum.errors import UsageError
from resources.home.layout import Home
from resources.home.setup import prepare_home


def link_fns(fns: Path, home: Home) -> None:
    """`fns` holds `training` and `validation`. The second becomes the test split."""
    prepare_home(home)
    for split, name in (("training", "training"), ("validation", "test")):
        for source, folder in (("annual_reports", "inbox"), ("gold_summaries", "references")):
            if not (target := fns.resolve() / split / source).is_dir():
                raise UsageError(f"{target} is not there. Name the folder where FNS is unpacked.")
            if not (link := home.root / folder / name).is_symlink():
                link.symlink_to(target)
