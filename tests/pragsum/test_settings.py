import re

import pytest

from pragsum.errors import UsageError
from pragsum.settings import Settings, load_settings, settings_template


def load(tmp_path, text, encoding="utf-8"):
    (tmp_path / "pragsum.toml").write_text(text, encoding)
    return load_settings(tmp_path)


def test_the_template_gives_the_defaults_with_or_without_its_comment_marks(tmp_path):
    template = settings_template()
    assert load(tmp_path, template) == Settings()
    assert load(tmp_path, re.sub(r"(?m)^# (?=\w+ = )", "", template)) == Settings()


def test_a_file_that_is_not_text_is_named(tmp_path):
    with pytest.raises(UsageError, match=r"pragsum\.toml: this is binary data"):
        load(tmp_path, "".join(map(chr, range(256))) * 4, "latin-1")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_file_reads_as_windows_saves_it(tmp_path, encoding):
    text = '[folders]\r\nreports = "Geschäftsberichte für Köln"\r\n'
    assert load(tmp_path, text, encoding).folders.reports == "Geschäftsberichte für Köln"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("colour = 1", "unknown key colour. Allowed there: folders, database, summaries"),
        ("chunks.sise = 1", "unknown key chunks.sise. Allowed there: size, minimum"),
        ('chunks.size = "big"', "chunks.size should be a valid integer, not 'big'"),
        ("summaries.words = 9", "summaries.words should be greater than or equal to 50, not 9"),
        ("chunks.minimum = 2000", "chunks.minimum should be less than size, which is 1024"),
        ("index.ef_construction = 9", "index.ef_construction should be at least twice m"),
        ("index = 3", "index should be a table, as in [index]"),
        ("[chunks", "not valid TOML"),
    ],
)
def test_a_fault_names_the_key_and_what_is_allowed(tmp_path, text, message):
    with pytest.raises(UsageError, match=re.escape(message)):
        load(tmp_path, text)
