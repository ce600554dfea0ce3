import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pragsum.corpus.sample import SAMPLE_PDFS
from resources.home.folders import LocalFolder
from resources.intake.settling import WHOLE_PDF_SECONDS, ends_as_pdf, seconds_to_settle
from resources.intake.survey import FileToRead, Survey

PDF = min(SAMPLE_PDFS.glob("*.pdf")).read_bytes().rstrip()


@pytest.fixture(scope="module")
def is_whole(tmp_path_factory):
    def check(data):
        (file := tmp_path_factory.getbasetemp() / "landing.pdf").write_bytes(data)
        return ends_as_pdf(file)

    return check


@given(missing=st.integers(1, len(PDF)), is_reserved=st.booleans())
def test_no_part_of_a_pdf_passes_as_whole_even_with_its_space_reserved(
    is_whole, missing, is_reserved
):
    assert not is_whole(PDF[:-missing] + bytes(missing * is_reserved))


@pytest.mark.parametrize("ending", [b"", b"\n", b"\r\n", b"\n% a portal's stamp\n"])
def test_a_whole_pdf_is_told_by_its_end(is_whole, ending):
    assert is_whole(PDF + ending)


def test_the_early_ends_of_a_pdf_for_the_web_and_of_a_revised_one_do_not_count(is_whole):
    assert not is_whole(b"%PDF-1.7\ntrailer<<>>\nstartxref\n0\n%%EOF\n")
    assert not is_whole(PDF + b"\n90 0 obj")


def test_only_a_whole_pdf_is_spared_the_quiet_seconds(tmp_path):
    survey = Survey("reports", folder := LocalFolder(tmp_path))
    for name, data in (("whole.pdf", PDF), ("half.pdf", PDF[:9000]), ("note.txt", b"Revenue.")):
        (tmp_path / name).write_bytes(data)
    os.mkfifo(tmp_path / "pipe.pdf")

    def wait(*names, reason="new file"):
        files = [FileToRead(name, name, folder.fingerprint(name), "1", reason) for name in names]
        return seconds_to_settle(survey, files, 3600)

    assert wait() <= wait("whole.pdf") <= WHOLE_PDF_SECONDS
    assert wait("whole.pdf", reason="changed file") > 3000
    assert all(wait("whole.pdf", other) > 3000 for other in ("half.pdf", "note.txt", "pipe.pdf"))
