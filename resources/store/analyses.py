"""A report's document with what earlier assets found in it, so that none is found twice."""

from collections.abc import Collection
from dataclasses import dataclass

import msgspec

from pragsum.documents.model import Document
from pragsum.documents.storage import StoredDocument
from pragsum.figures import FIGURE_NAMES, Statements, key_figures, read_statements
from pragsum.outline import Outline, outline_of
from pragsum.presets import DEFAULT_PRESET
from pragsum.red_flags import CHECKS, red_flags
from pragsum.summary import RedFlag
from resources.postgres.database import Database
from resources.store import findings, reports
from resources.store.task_names import KEY_FIGURES, OUTLINES, STATEMENTS


@dataclass(frozen=True)
class AnalyzedDocument:
    stored: StoredDocument
    # As JSON, which reaches a worker sooner than the objects would.
    outline: bytes | None
    statements: bytes | None
    warnings: tuple[RedFlag, ...] | None

    def restore(self) -> Document:
        """The methods then get the stored results whenever they ask for this document's."""
        document = self.stored.restore()
        if self.outline:
            outline_of.remember(document, msgspec.json.decode(self.outline, type=Outline))
        if self.statements:
            read = msgspec.json.decode(self.statements, type=Statements)
            read_statements.remember(document, read)
            key_figures.remember(document, {name: read.figures[name] for name in FIGURE_NAMES})
        if self.warnings is not None:
            red_flags.remember(document, tuple(one for one in self.warnings if one.kind in CHECKS))
        return document


def load(database: Database, tasks: Collection[str], report_id: str) -> AnalyzedDocument:
    """With the results of those among `tasks` that have succeeded for this report."""
    outline, statements = (
        _content(database, name, report_id) if name in tasks else None
        for name in (OUTLINES, STATEMENTS)
    )
    # Only a report has statements, and only a report is searched for warnings.
    has_warnings = statements and KEY_FIGURES in tasks
    warnings = findings.warnings(database, report_id) if has_warnings else None
    return AnalyzedDocument(reports.document(database, report_id), outline, statements, warnings)


def load_if_report(
    database: Database, tasks: Collection[str], report_id: str
) -> AnalyzedDocument | None:
    """None for a text under another preset, such as a news item."""
    is_report = reports.describe(database, report_id).preset == DEFAULT_PRESET
    return load(database, tasks, report_id) if is_report else None


def save_outline(database: Database, report_id: str, outline: Outline) -> int:
    rows = [(msgspec.json.encode(outline),)]
    return database.replace_rows("outlines", {"report_id": report_id}, rows)


def _content(database: Database, task: str, report_id: str) -> bytes | None:
    """The task's table bears its name. After a failure, it still holds the result before."""
    query = f"""
        select content from {task} join lineage using (report_id)
        where report_id = :id and task = :task and version is not null
    """
    content: bytes | None = database.scalar(query, id=report_id, task=task)
    return content
