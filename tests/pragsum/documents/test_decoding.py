import pytest

from pragsum.documents.decoding import WESTERN_CODE_PAGES, decode_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_control_codes_dont_make_a_text_look_like_chinese(encoding):
    text = "\x1b[32m<p>The café will open on Friday.</p>\x1b[0m\n</html>"
    assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["mac-roman", "cp850", "cp1252", "utf-16-be", "utf-32"])
@pytest.mark.parametrize(
    "text",
    [
        "Überblick: Die Erträge der Mühlen übertrafen die Pläne, und die Größe blieb gleich.",
        "Le résultat de l'année a été très élevé, grâce à la clientèle française.",
        "Revenue rose to £48.3m, and profit to £4m.",
        "El año fue récord para la compañía, según la dirección.",
    ],
)
def test_old_code_pages_are_told_apart(text, encoding):
    assert decode_text(text.encode(encoding)) == text


def test_a_sheet_with_one_accented_word_is_not_taken_for_central_european():
    text = "term,definition\nEBITDA,Résultat avant intérêts"
    assert decode_text(text.encode("cp1252"), WESTERN_CODE_PAGES) == text


def test_the_first_accent_may_come_late():
    text = "Sales rose. " * 30_000 + "Profit was £4m."
    assert decode_text(text.encode()) == decode_text(text.encode("cp1252")) == text


@pytest.mark.parametrize("encoding", ["mac-roman", "cp850", "cp1252", "utf-16-le", "utf-32"])
def test_a_code_page_is_told_by_accents_that_come_late(encoding):
    text = (
        "Der Umsatz stieg. " * 3001 + "Die Erträge der Mühlen übertrafen die Pläne für März. " * 3
    )
    assert decode_text(text.encode(encoding)) == text


def test_a_declaration_is_followed_in_a_long_page():
    text = '<title>Rok</title><meta charset="iso-8859-2">' + "<p>Sales.</p>" * 3000 + "Łódź"
    assert decode_text(text.encode("iso8859-2")) == text
