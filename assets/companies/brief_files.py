"""The `brief_files` asset."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from assets.companies.changes import CHANGES
from assets.definition import asset
from assets.intake.reports import REPORT_TITLE, REPORTS
from assets.output_files import kept_files, lost_files, update_file
from assets.step import Metadata, Step
from assets.summaries.briefs import BRIEFS
from resources.planning.home_state import HomeState
from resources.planning.tasks import Task
from resources.store import changes, lineage, reports
from resources.support.hashing import hash_value

if TYPE_CHECKING:
    from pragsum.briefs.model import Since


def _lost(state: HomeState) -> list[str]:
    """The reports that lack their Markdown file, or the file of their "Since last year"."""
    from pragsum.briefs.kept_since import hashes_with_since

    home, written = state.home, lineage.versions(state.database, "brief_files")
    kept = hashes_with_since(home.root)
    return lost_files(state, "brief_files", home.briefs, home.brief_file) + [
        report_id
        for report_id, text_hash in changes.compared_texts(state.database).items()
        if report_id in written and text_hash not in kept
    ]


BRIEF_FILES = Task(
    "brief_files",
    "2",
    rows=(REPORTS, BRIEFS),
    optional_rows=(REPORT_TITLE, CHANGES),
    find_lost=_lost,
)


class _Rendered(NamedTuple):
    markdown: str
    since: "Since | None"
    text_hash: str | None


def _render(step: Step, report_id: str) -> _Rendered | None:
    from pragsum.api import Source
    from pragsum.briefs.formats import brief_to_markdown
    from resources.operations.since import with_since
    from resources.store import briefs

    if (brief := briefs.load(step.database, report_id)) is None:
        return None
    brief = with_since(step.database, report_id, brief)
    report = reports.describe(step.database, report_id)
    markdown = brief_to_markdown(brief, Source(Path(report.path), report.entry_key).name)
    return _Rendered(markdown, brief.since, report.text_hash)


def _write_all(step: Step) -> None:
    from pragsum.briefs.kept_since import delete_since, save_since

    home, compared = step.pipeline.home, set(changes.compared_texts(step.database).values())

    def save(report_id: str, made: _Rendered | None) -> int:
        update_file(step, home.brief_file(report_id), made.markdown if made else None)
        if made and made.since and made.text_hash:
            save_since(home.root, made.text_hash, made.since)
        elif made and made.text_hash and made.text_hash not in compared:
            # Here, before the commit, as a killed run would not come back to it.
            delete_since(home.root, made.text_hash)
        return int(made is not None)

    step.update_reports(
        lambda report_id: _render(step, report_id),
        lambda made: made,
        save,
        version_of=lambda made: hash_value(made.markdown) if made else None,
        in_workers=False,
    )


@asset(BRIEF_FILES, kinds={"python", "markdown"}, priority=1, in_batches=_write_all)
def brief_files(step: Step) -> Metadata:
    """Each report's brief, with what changed since last year, as a Markdown file in `briefs`."""
    from pragsum.briefs.kept_since import prune_since

    prune_since(step.pipeline.home.root, set(changes.compared_texts(step.database).values()))
    folder = step.pipeline.home.briefs
    return {"folder": str(folder), "kept_files": kept_files(step, folder)}
