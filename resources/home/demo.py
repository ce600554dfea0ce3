"""The home of `pragsum demo`: the sample corpus, in a folder that is nobody else's."""

import shutil

from pragsum.corpus.sample import SAMPLE_PDFS, SAMPLE_REFERENCES, SAMPLE_REPORTS
from pragsum.documents.listing import list_folder
from pragsum.errors import UsageError
from pragsum.settings import SETTINGS_FILE, settings_template
from resources.home.layout import Home
from resources.home.setup import create_home, prepare_home

_FOLDERS = {SAMPLE_REPORTS: "inbox", SAMPLE_PDFS: "inbox/pdf", SAMPLE_REFERENCES: "references"}
_SHORTER = """\
[summaries]
# The sample reports are short: at 1,000 words, every method would take most of each.
words = 400
"""


def fill_demo_home(home: Home) -> None:
    marker = home.root / ".demo"
    if not marker.exists() and any(home.root.glob("*")):
        raise UsageError(f"{home.root} is in use. Name a new folder for the demo with --home.")
    home.root.mkdir(mode=0o700, parents=True, exist_ok=True)
    marker.touch(mode=0o600)
    create_home(home)
    if not (settings := home.root / SETTINGS_FILE).exists():
        settings.write_text(settings_template().replace("[summaries]\n", _SHORTER), "utf-8")
    prepare_home(home)
    for source, name in _FOLDERS.items():
        for path in list_folder(source).readable:
            if not (target := home.root / name / path).exists():
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(source / path, target)
