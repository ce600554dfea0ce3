"""What stands above a summary's passages: the statutory figures and the warnings."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Protocol

from pragsum.documents.model import Document
from pragsum.figures import key_figures
from pragsum.outline import has_narrative
from pragsum.red_flags import red_flags
from pragsum.summarizers import DEFAULT_PRESET
from pragsum.summary import Draft, Figure, RedFlag, Summary


class Report(Protocol):
    """A document, or its row in the record."""

    @property
    def language(self) -> str | None: ...
    @property
    def company(self) -> str | None: ...
    @property
    def fiscal_year(self) -> int | None: ...
    @property
    def period_end(self) -> str | None: ...
    @property
    def ocr_pages(self) -> Collection[int]: ...


@dataclass(frozen=True)
class Findings:
    figures: dict[str, Figure | None]
    warnings: tuple[RedFlag, ...]

    def summary(self, method: str, preset: str, report: Report, draft: Draft) -> Summary:
        cited = {one.page for one in (*draft.passages, *self.figures.values()) if one}
        scanned = report.ocr_pages if preset == DEFAULT_PRESET else ()
        warnings = with_ocr_warning(self.warnings, scanned, cited)
        return Summary(
            method,
            report.language,
            report.company or draft.company,
            report.fiscal_year or draft.fiscal_year,
            draft.passages,
            self.figures,
            warnings,
            preset,
            draft.claims,
            period_end=report.period_end,
        )


def with_ocr_warning(
    warnings: tuple[RedFlag, ...], ocr_pages: Collection[int], cited: set[int | None]
) -> tuple[RedFlag, ...]:
    """It is decided last, as it depends on which pages are cited."""
    others = tuple(warning for warning in warnings if warning.kind != "ocr")
    cited = cited | {warning.page for warning in others}
    scanned = [page for page in ocr_pages if page in cited]
    return (*others, RedFlag("ocr", page=min(scanned))) if scanned else others


def find_findings(document: Document, preset: str = DEFAULT_PRESET) -> Findings:
    unread = _pages_unread(document.skipped_pages)
    if preset != DEFAULT_PRESET:
        return Findings({}, unread)
    if not document.is_annual:
        warnings = (RedFlag("not_annual"), *unread, *red_flags(document))
        return Findings(key_figures(document), warnings)
    no_narrative = () if has_narrative(document) else (RedFlag("no_narrative"),)
    return Findings(key_figures(document), (*unread, *red_flags(document), *no_narrative))


def _pages_unread(pages: tuple[int, ...]) -> tuple[RedFlag, ...]:
    if not pages:
        return ()
    listed = ", ".join(map(str, pages))
    subject = f"Page {listed} needs" if len(pages) == 1 else f"Pages {listed} need"
    text = (
        f"{subject} OCR, which was missing or failed. Run `pragsum setup` to fetch Tesseract and "
        "try again, or use a clearer copy of the report."
    )
    return (RedFlag("pages_unread", text, pages[0]),)
