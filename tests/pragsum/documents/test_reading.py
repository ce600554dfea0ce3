import os
import subprocess
import sys
import unicodedata

import pytest

from pragsum.documents import parts, reading
from pragsum.documents.listing import list_folder
from pragsum.documents.reading import parse_document, read_document, text_as_given
from pragsum.errors import UnreadableError
from tests.pragsum.documents.markup import PROSE
from tests.pragsum.documents.pdf.drawing import Drawing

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
        ("a.docx", b"{\\rtf1 Sales rose.}", "RTF"),
        ("a.DOC", b"Sales rose.", "[.]doc files are not read; save it as [.]docx"),
        ("a.xlsx", b"PK\x03\x04", "export it as PDF"),
        ("a.final", b"Sales rose.", "'.final' is not known.*[.]pdf"),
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


@pytest.mark.parametrize(("name", "megabytes"), [("a.pdf", 500), ("a.txt", 200), ("a.md", 200)])
def test_a_file_over_the_limit_is_refused_unread(tmp_path, name, megabytes):
    with (tmp_path / name).open("wb") as sparse:
        sparse.truncate(megabytes * 10**6 + 1)
    with pytest.raises(UnreadableError, match=f"limit is {megabytes} MB"):
        read_document(tmp_path / name)


@pytest.mark.parametrize("as_report", [True, False])
@pytest.mark.parametrize("suffix", [".txt", ".md"])
@pytest.mark.parametrize("gap", [" ", "\n", "\r\n\r\n"])
def test_a_long_text_is_read_in_parts_and_loses_nothing(monkeypatch, gap, suffix, as_report):
    monkeypatch.setattr(parts, "_LONGEST_WHOLE", 500)
    monkeypatch.setattr(parts, "_PART_LENGTH", 500)
    text = gap.join([PROSE] * 12)
    [entry] = reading.parse_entries(text.encode(), suffix, as_report=as_report)
    assert entry.document.text.split() == text.split()
    assert all(len(block.text) < 500 and block.text[-1] == "." for block in entry.document.blocks)


OTHER_LANGUAGES = [
    ("sv", "cp1252",
     "Bästa aktieägare, det gångna året var mycket framgångsrikt för vårt bolag. "
     "Omsättningen ökade med tolv procent och vinsten nådde den högsta nivån någonsin."),
    ("pl", "cp1250",
     "Szanowni Akcjonariusze, miniony rok był dla naszej Spółki wyjątkowo udany. "
     "Przychody ze sprzedaży wzrosły o dwanaście procent, a zysk netto osiągnął "
     "najwyższy poziom w historii."),
    ("cs", "cp1250",
     "Vážení akcionáři, uplynulý rok byl pro naši společnost mimořádně úspěšný. Tržby "
     "vzrostly o dvanáct procent a čistý zisk dosáhl nejvyšší úrovně v historii."),
    ("tr", "cp1254",
     "Değerli hissedarlarımız, geçtiğimiz yıl şirketimiz için olağanüstü başarılı "
     "oldu. Satış gelirleri yüzde on iki arttı ve net kâr tarihimizin en yüksek "
     "düzeyine ulaştı."),
    ("lt", "cp1257",
     "Gerbiami akcininkai, praėję metai mūsų bendrovei buvo ypač sėkmingi. Pardavimo "
     "pajamos išaugo dvylika procentų, o grynasis pelnas pasiekė aukščiausią lygį."),
    ("ru", "cp1251",
     "Уважаемые акционеры, прошедший год был для нашей компании исключительно "
     "успешным. Выручка выросла на двенадцать процентов, а чистая прибыль достигла "
     "рекордного уровня."),
]  # fmt: skip


@pytest.mark.parametrize(("language", "code_page", "text"), OTHER_LANGUAGES)
def test_another_language_is_named_and_read_in_its_code_page(language, code_page, text):
    document = parse_document(text.encode(), ".txt")
    assert (document.language, document.text) == (language, text)
    assert parse_document(text.encode(code_page), ".txt") == document


def test_preloading_imports_that_formats_reader_alone():
    script = (
        "import sys; from pragsum.documents.reading import preload;"
        "preload('.DOCX', 'de', as_report=True); preload('.mbox', None, as_report=False);"
        "print(*(f'pragsum.documents.{name}' in sys.modules for name in ('docx', 'pdf')))"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"True", b"False"]


@pytest.mark.parametrize("name", ["report", "report.v2", "a.doc", "a.html", "a.zip", "a.jsonl"])
def test_a_pdf_is_read_and_listed_whatever_its_name(tmp_path, name):
    drawing = Drawing()
    drawing.paragraphs(50, 200, PROSE)
    (tmp_path / name).write_bytes(drawing.data())
    (tmp_path / "notes.rtf").write_text("It starts with %PDF-1.7 inside.")
    assert read_document(tmp_path / name).text == PROSE
    listing = list_folder(tmp_path)
    assert (listing.readable, listing.other_formats) == ([name], ["notes.rtf"])
    reading.preload((tmp_path / name).suffix, "en", as_report=True)
