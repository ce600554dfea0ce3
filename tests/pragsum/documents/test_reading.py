import os
import unicodedata

import pytest

from pragsum.documents import reading
from pragsum.documents.reading import parse_document, read_document, text_as_given
from pragsum.errors import UnreadableError

TEXTS = {
    "en": (
        "cp1252",
        "Revenue rose to £48.3m – the mill’s best year, and we thank all of our staff.",
    ),
    "de": (
        "cp1252",
        "Der Umsatz der Mühlen stieg im März auf 48 Mio. €, und wir danken Ihnen dafür.",
    ),
    "fr": (
        "cp1252",
        "Le chiffre d’affaires des moulins a progressé de 5 % au cours de cette année.",
    ),
    "el": ("cp1253", "Ο κύκλος εργασιών των μύλων αυξήθηκε κατά 5% και έφτασε τα 48 εκατ. ευρώ."),
}


@pytest.mark.parametrize("language", TEXTS)
def test_every_way_of_saving_a_text_gives_one_document(language):
    code_page, sentence = TEXTS[language]
    text = f"Larkfield\n\n{sentence}\n"
    saved = [text.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", code_page)]
    saved += [text.replace("\n", end).encode() for end in ("\r\n", "\r")]
    saved.append(unicodedata.normalize("NFD", text).encode())
    clean = parse_document(text.encode(), ".txt")
    assert (clean.language, clean.blocks[1].text) == (language, sentence)
    for suffix in (".TXT", ".text", ".Md"):
        assert {parse_document(data, suffix) for data in saved} == {clean}


def test_utf8_that_is_mostly_figures_is_not_taken_for_a_code_page():
    text = "Sales\n£4m £3m\n£2m – £1m\n(£m) • £\n" * 3
    assert text_as_given(text.encode(), ".txt") == text


def test_a_reference_is_scored_uncleaned_unless_it_has_markup():
    assert text_as_given(b"Proof 4\rsales \0 rose\n", ".txt") == "Proof 4\rsales \0 rose\n"
    assert text_as_given(b"# Year\n\nSales *rose*.", ".md") == "Year\nSales rose."


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.txt", b"", "empty"),
        ("a.md", b" \n\t\r\n", "no text"),
        ("a.txt", bytes(range(256)) * 20, "binary"),
        ("a.txt", bytes(4000), "binary"),
        ("a.txt", b"PK\x03\x04 and so on", "zip archive"),
        ("a.txt", b"{\\rtf1 Sales rose.}", "RTF"),
        ("a.txt", b"%PDF-1.7 cut short", "PDF"),
        ("a.xls", b"Sales rose.", "'.xls' is not known.*[.]pdf"),
        ("report", b"Sales rose.", "no extension"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(UnreadableError, match=cause):
        read_document(tmp_path / name)


def test_a_missing_file_and_a_pipe_are_refused_without_waiting(tmp_path):
    with pytest.raises(UnreadableError, match="No such file"):
        read_document(tmp_path / "a.txt")
    os.mkfifo(tmp_path / "a.txt")
    with pytest.raises(UnreadableError, match="not a regular file"):
        read_document(tmp_path / "a.txt")


def test_a_file_over_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "a.txt").open("wb") as sparse:
        sparse.truncate(reading.MAX_FILE_BYTES + 1)
    with pytest.raises(UnreadableError, match="limit is 500 MB"):
        read_document(tmp_path / "a.txt")
