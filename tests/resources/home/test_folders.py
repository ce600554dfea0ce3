import os
import sys

import fsspec
import pytest
from s3fs import S3FileSystem

from assets.graph import planner_for
from orchestration.cli import main
from pragsum.errors import PragsumError
from resources.home.folders import LocalFolder, RemoteFolder
from resources.home.layout import Home
from resources.home.setup import prepare_home
from resources.intake.mounts import lost_mount
from resources.planning.pipeline import open_pipeline
from tests.support.homes import record
from tests.support.inboxes import empty_home, letter, letter_as_pdf, read_folders
from tests.support.s3 import SECRET, s3_server


def test_reports_are_read_from_a_bucket_of_more_than_one_page_of_keys(
    tmp_path, capsys, monkeypatch
):
    home = empty_home(tmp_path)
    with s3_server(tmp_path / "s3") as environment:
        os.environ.update(environment)
        bucket = S3FileSystem(skip_instance_cache=True)
        bucket.mkdir("filings")
        # The reports come last, on the listing's second page.
        bucket.pipe({f"filings/in/{number:04}.tmp": b"" for number in range(1001)}, batch_size=16)
        bucket.pipe({"filings/in/empty.png": b"", "filings/in/old.doc": b"\xd0\xcf"})
        texts = {"ä b.txt": "anvils", "test/z.txt": "zips", ".hidden/x.txt": "oars"}
        bucket.pipe({f"filings/in/{name}": letter(word).encode() for name, word in texts.items()})
        prepare_home(home, reports="s3://filings/in/", references="s3://filings/none yet")
        read_folders(home)
        assert record(home, "select report_id from reports order by 1") == [("test/z",), ("ä b",)]

        bucket.pipe("filings/in/test/z.txt", letter("zinc").encode())
        with open_pipeline(home) as pipeline:
            surveys = planner_for(pipeline).plan().surveys
        assert [file.path for file in surveys["reports"].to_read] == ["test/z.txt"]
        assert record(home, "select count(*) from files where is_unsupported") == [(2,)]
        assert not surveys["references"].closed
        assert "doesn't exist" in RemoteFolder("s3://absent/in").list((), ())[0].closed[""]

    monkeypatch.setattr(S3FileSystem, "retries", 1)
    assert main(["status", "--home", str(home.root)]) == 1
    said = capsys.readouterr().out
    assert "s3://filings/in: the folder can't be read" in said
    assert SECRET not in said
    S3FileSystem.clear_instance_cache()


@pytest.mark.parametrize(
    "url", ["nothing://ann:pa@ss/word@host/in", "nothing://host/in/?token=pa@ss/word"]
)
def test_no_message_shows_what_a_url_holds_of_credentials(url):
    folder = RemoteFolder(url)
    assert "word" not in f"{folder} {folder.list((), ())[0].closed['']}"


def test_any_fsspec_store_is_listed_by_the_rules_of_a_local_folder():
    names = ("a.txt", "sub/b.PDF", "c.pdf.part", "~$d.docx", "e.png")
    fsspec.filesystem("memory").pipe({f"/in/{name}": b"text" for name in names})
    listing, fingerprints = (folder := RemoteFolder("memory://in")).list((), ())
    assert (listing.readable, listing.other_formats) == (["a.txt", "sub/b.PDF"], ["e.png"])
    assert folder.load("a.txt", fingerprints["a.txt"]) == b"text"


def test_files_under_a_subfolder_that_cannot_be_listed_have_not_vanished(tmp_path, monkeypatch):
    home, memory = empty_home(tmp_path), fsspec.filesystem("memory")
    memory.pipe({"/share/a.txt": letter("axes").encode(), "/share/x/y/b.txt": letter("b").encode()})
    memory.pipe("/share/download", letter_as_pdf("cogs"))
    prepare_home(home, reports="memory://share")
    read_folders(home)
    assert record(home, "select report_id from reports where words > 0 order by 1") == [
        ("a",),
        ("download",),
        ("x/y/b",),
    ]
    ls = type(memory).ls

    def failing(system, path, **options):
        if path.endswith("/y"):
            raise PermissionError
        return ls(system, path, **options)

    monkeypatch.setattr(type(memory), "ls", failing)
    memory.rm("/share/a.txt")
    with open_pipeline(home) as pipeline:
        survey = planner_for(pipeline).survey("reports")
    assert (survey.vanished, list(survey.closed)) == (["a.txt"], ["x/y/"])


def test_an_unmounted_folder_is_told_from_one_that_was_emptied(tmp_path, monkeypatch):
    home, share = empty_home(tmp_path), LocalFolder(tmp_path / "share" / "in")
    mounted = {tmp_path / "share"}
    monkeypatch.setattr(os.path, "ismount", mounted.__contains__)
    assert [lost_mount(home, share, has_files) for has_files in (False, True, False)] == [None] * 3
    mounted.clear()
    assert lost_mount(home, share, has_files=False) == tmp_path / "share"


def test_a_bucket_is_not_remembered_where_its_extra_is_missing(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "s3fs", None)
    with pytest.raises(PragsumError, match="extra `s3`"):
        prepare_home(Home(tmp_path / "home"), reports="s3://bucket/reports")
    assert not (tmp_path / "home").exists()
