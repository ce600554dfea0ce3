import shutil
from pathlib import Path

import pytest

import pragsum
from pragsum.documents import reading
from pragsum.settings import Settings
from resources.operations.removal import remove_reports
from resources.planning.pipeline import open_pipeline
from resources.postgres.database import open_database
from tests.support.inboxes import empty_home, letter, put, read_folders

SAMPLES = Path(pragsum.__file__).parent / "sample" / "pdf"
OLD, NEW = SAMPLES / "tarnwell_cycles_2023.pdf", SAMPLES / "tarnwell_cycles_2024.pdf"


def results(**home):
    return (
        pragsum.summarize(NEW, words=300, explain=False, **home).to_dict(),
        pragsum.brief(NEW, **home).passages,
        pragsum.statements(NEW, **home).to_dict(),
        [change.to_dict() for change in pragsum.compare(OLD, NEW, **home)],
    )


def test_a_home_spares_a_second_reading_while_the_file_is_its_report(tmp_path, monkeypatch):
    home = empty_home(tmp_path)
    inbox, kept = home.root / "inbox", home.state / "readings"
    shutil.copy(OLD, inbox / "a.pdf")
    shutil.copy(NEW, inbox / "b.pdf")
    put(inbox, {"c.txt": letter("cogs")})
    fresh = results()
    with open_database(home, Settings()):  # so that its Postgres starts once
        read_folders(home)
        before = set(kept.iterdir())
        assert len(before) == 3

        put(inbox, {"c.txt": letter("chains")})
        read_folders(home)
        assert len(set(kept.iterdir()) - before) == len(before - set(kept.iterdir())) == 1

        monkeypatch.setattr(reading, "_content", lambda *_: 1 / 0)
        assert results(home=home.root) == fresh
        with pytest.raises(pragsum.PragsumError, match="ZeroDivisionError"):
            pragsum.summarize(inbox / "c.txt", preset="news", home=home.root)

        with open_pipeline(home) as pipeline:
            remove_reports(pipeline, ["b", "c"])
    assert len(list(kept.iterdir())) == 1
    assert reading.read_document(OLD, home=home.root).fiscal_year == 2023
