"""The same accounts, saved in each format, give the same figures."""

from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pragsum.documents.reading import parse_document
from pragsum.figures import FIGURES, read_statements
from tests.pragsum.documents.markup import PROSE, page, zipped
from tests.pragsum.figures.reports import ACCOUNTS, read, values

# Each statement's title and date, and its rows of a label, a note and two amounts.
PAGES = [
    (
        lines[:2],
        [
            [*cells[:-2], "", ""][:2] + cells[-2:] if cells[1:] else [*cells, "", "", ""]
            for cells in (line.split(" | ") for line in lines[2:])
        ],
    )
    for lines in (text.strip().splitlines() for text in ACCOUNTS.split("---"))
]


def each(pattern, texts):
    return "".join(pattern.format(text) for text in texts)


def as_markdown():
    text = f"# Kettles plc annual report 2024\n\n{PROSE}\n\n"
    for (title, date), rows in PAGES:
        head, *body = (f"|{each(' {} |', row)}\n" for row in rows)
        text += f"## {title}\n\n{date}\n\n{head}|---|---|---|---|\n{''.join(body)}\n"
    return text.encode()


def as_html():
    body = f"<h1>Kettles plc annual report 2024</h1><p>{PROSE}</p>"
    for (title, date), rows in PAGES:
        cells = (each("<td>{}</td>", map(escape, row)) for row in rows)
        body += f"<h2>{title}</h2><p>{date}</p><table>{each('<tr>{}</tr>', cells)}</table>"
    return page(body)


def as_word():
    paragraph = "<w:p><w:r><w:t>{}</w:t></w:r></w:p>"
    body = each(paragraph, ["Kettles plc annual report 2024", PROSE])
    for heading, rows in PAGES:
        cells = (each(f"<w:tc>{paragraph}</w:tc>", row) for row in rows)
        body += f"{each(paragraph, heading)}<w:tbl>{each('<w:tr>{}</w:tr>', cells)}</w:tbl>"
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    document = f'<w:document xmlns:w="{space}"><w:body>{body}</w:body></w:document>'
    return zipped({"word/document.xml": document})


@pytest.mark.parametrize(
    ("suffix", "save"), [(".md", as_markdown), (".html", as_html), (".docx", as_word)]
)
def test_each_format_gives_the_same_figures(suffix, save):
    figures = read_statements(parse_document(save(), suffix)).figures
    assert {name: one.value for name, one in figures.items() if one} == values(ACCOUNTS)


@given(st.data())
def test_damaged_accounts_never_raise_and_each_figure_is_given_or_has_its_reason(data):
    pieces = ACCOUNTS.replace("\n", " \n ").split(" ")
    junk = st.sampled_from(["", "\n", "|", "–", "0", "(", "%", "2024", "$", ".", "1,2,3", "9" * 40])
    for place, piece in data.draw(st.lists(st.tuples(st.integers(0, len(pieces) - 1), junk))):
        pieces[place] = piece
    statements = read(" ".join(pieces))
    given_names = {name for name, figure in statements.figures.items() if figure}
    assert given_names ^ statements.missing.keys() == FIGURES.keys()
