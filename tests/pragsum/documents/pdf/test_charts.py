import pytest

from tests.pragsum.documents.pdf.drawing import HARBOR, Drawing


@pytest.mark.parametrize(
    "labels",
    [
        ["2020 2021 2022 2023 2024"],
        ["Harbors 45%", "Ferries 35%", "Repairs 20%"],
        ["Harbors", "45%", "Ferries", "35%", "Repairs", "20%"],
    ],
)
def test_the_labels_of_a_chart_are_no_paragraph(labels):
    page = Drawing()
    page.paragraphs(50, 200, HARBOR)
    page.lines(50, 400, labels, size=8)
    prose = [text for kind, text in page.kinds_and_texts() if kind != "table_row"]
    assert [text for text in prose if len(text.split()) > 2] == [HARBOR]


def test_a_narrow_column_of_prose_with_numbers_stays_a_paragraph():
    page = Drawing()
    lines = [
        "Revenue rose by 12%",
        "to 48.3 million in 2024",
        "from 41.0 million in",
        "2023 as well.",
    ]
    page.lines(50, 400, lines)
    assert page.kinds_and_texts() == [("paragraph", " ".join(lines))]
