"""The Markdown file of each report's default summary."""

import sys
from pathlib import Path

from assets.stage import Stage
from pragsum.api import Source, explained
from pragsum.errors import UnreadableError
from pragsum.rendering.markdown import to_markdown
from pragsum.rendering.printable import printable
from pragsum.summarizers.findings import Findings
from pragsum.summary import Summary
from resources.outputs.files import delete_output, describe_kept, write_output
from resources.store import findings, reports, summaries
from resources.support.hashing import hash_value
from resources.tasks.summaries import BY_METHOD, FILES

# A summary and its Markdown. None where no method made one.
Rendered = tuple[Summary, str] | None


def write_all(stage: Stage) -> None:
    def save(report_id: str, rendered: Rendered) -> int:
        path = stage.pipeline.home.summary_file(report_id)
        if rendered is None:
            # It would be of the report as it once was. The history keeps its text.
            _tell_if_kept(stage, path, delete_output(stage.database, path))
            return 0
        summary, markdown = rendered
        try:
            _tell_if_kept(stage, path, write_output(stage.database, path, markdown))
        except (IsADirectoryError, NotADirectoryError, FileExistsError):
            raise UnreadableError(
                "its summary file and a folder would have one name; rename the report or the folder"
            ) from None
        findings.save_warnings(stage.database, report_id, summary.warnings)
        return summaries.set_default(stage.database, report_id, summary.method)

    stage.update_reports(
        lambda report_id: render(stage, report_id),
        lambda rendered: rendered,
        save,
        task=FILES,
        version_of=lambda rendered: hash_value(rendered[1]) if rendered else None,
        in_workers=False,
    )


def _tell_if_kept(stage: Stage, path: Path, kept: Path | None) -> None:
    if kept:
        stage.context.log.warning("A file of yours was set aside. See this asset's kept_files.")
        print(printable(describe_kept(path, kept)), file=sys.stderr)


def render(stage: Stage, report_id: str) -> Rendered:
    database, lineup = stage.database, stage.planner.lineup
    row = reports.describe(database, report_id)
    made = summaries.first_made(database, BY_METHOD, report_id, lineup.defaults.get(row.preset, []))
    if made is None:
        return None
    method, draft = made
    found = Findings(findings.figures(database, report_id), findings.warnings(database, report_id))
    summary = found.summary(method, lineup.presets[row.preset].name, row, draft)
    if stage.settings.summaries.explain:
        summary = explained(summary, lineup.variants[method].profile)
    return summary, to_markdown(summary, Source(Path(row.path), row.entry_key).name)
