import re
import tomllib

import pytest

from pragsum.errors import UsageError
from pragsum.settings import Settings, load_settings, settings_template
from pragsum.settings.repeated_tables import join_tables


def load(tmp_path, text, encoding="utf-8"):
    (tmp_path / "pragsum.toml").write_text(text, encoding)
    return load_settings(tmp_path)


def test_the_template_gives_the_defaults_with_or_without_its_comment_marks(tmp_path):
    template = settings_template()
    assert load(tmp_path, template) == Settings()
    assert load(tmp_path, re.sub(r"(?m)^# (?=\w+ = )", "", template)) == Settings()


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_pasted_snippets_may_repeat_a_heading(tmp_path, newline):
    pasted = (
        '[summaries]\nwords = 300\n[summaries.presets]\npress = "news"\n'
        '[alerts]\ncommand = "true"\n[ summaries ]  # again\nmethods = [\n  "lead",\n]'
    )
    text = (settings_template() + pasted).replace("\n", newline)
    settings = load(tmp_path, text)
    assert (settings.summaries.words, list(settings.summaries.methods)) == (300, ["lead"])
    assert (settings.summaries.presets, settings.alerts.command) == ({"press": "news"}, "true")
    assert Settings.model_validate(tomllib.loads(join_tables(text))) == settings


def test_a_line_of_a_long_string_is_no_heading():
    text = '[alerts]\ncommand = """\n[alerts]\n"""\n'
    assert join_tables(text) == text


def test_a_key_that_is_set_twice_is_refused_with_its_own_line(tmp_path):
    with pytest.raises(UsageError, match=r"not valid TOML.*line 6,"):
        load(tmp_path, "[chunks]\nsize = 900\n[index]\nm = 16\n[chunks]\nsize = 800\n")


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
