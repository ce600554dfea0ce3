"""The fictional reports and references that ship in the package."""

from collections.abc import Iterator
from pathlib import Path

from pragsum.documents.reading import read_document

SAMPLE_REPORTS = Path(__file__).parents[1] / "sample" / "reports"
SAMPLE_REFERENCES = Path(__file__).parents[1] / "sample" / "references"
# These have all three statements, and no references.
SAMPLE_PDFS = Path(__file__).parents[1] / "sample" / "pdf"


def sample_references() -> Iterator[tuple[str | None, str]]:
    """The language and text of each, leaving out those of the test folder."""
    for path in sorted(SAMPLE_REFERENCES.glob("*.txt")):
        document = read_document(path)
        yield document.language, document.text
