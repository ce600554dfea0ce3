from pathlib import Path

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
