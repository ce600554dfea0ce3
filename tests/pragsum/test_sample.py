from pathlib import Path

import pytest

import pragsum

SAMPLE = Path(pragsum.__file__).parent / "sample"


def test_each_sample_report_has_two_references_that_are_sections_of_it():
    reports = sorted((SAMPLE / "reports").rglob("*.txt"))
    assert len(reports) == 21
    for report in reports:
        folder = SAMPLE / "references" / report.parent.relative_to(SAMPLE / "reports")
        references = [path.read_text("utf-8") for path in folder.glob(f"{report.stem}_*.txt")]
        assert len(references) == 2
        assert all(reference in report.read_text("utf-8") for reference in references)


@pytest.mark.parametrize("source", sorted(SAMPLE.glob("sources/*.md")), ids=lambda path: path.stem)
def test_each_pdf_has_the_amounts_of_its_source_and_they_add_up(source):
    printed, written = map(pragsum.statements, (SAMPLE / "pdf" / f"{source.stem}.pdf", source))
    assert all(printed.statements.values())
    assert [row.value for row in printed.rows()] == [row.value for row in written.rows()]
    assert all(row.is_proved for row in printed.rows() if row.measure == "money")
