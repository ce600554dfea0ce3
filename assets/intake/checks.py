"""The check that shows in the UI what could not be read."""

from assets import previews
from assets.definition import CheckResult, check
from assets.intake.reports import reports, unread_files
from assets.step import counted
from resources.home.folders import LocalFolder, folder_at
from resources.home.previews import save_preview
from resources.planning.pipeline import Pipeline


@check(reports)
def every_file_can_be_read(pipeline: Pipeline, _: str) -> CheckResult:
    """The reports folder is there, and holds no broken or unsupported file but those acknowledged.

    Its `list` links to those that fail it, each with the cause.
    """
    failures = unread_files(pipeline.database)
    unread = [(row.subject, row.error) for row in failures if not row.is_acknowledged]
    listed = save_preview(pipeline.home, "reports-unread", previews.table(("file", "why"), unread))
    folder = folder_at(pipeline.home, pipeline.settings.folders.reports)
    is_gone = isinstance(folder, LocalFolder) and not folder.path.is_dir()
    fault = f"{counted(len(unread), 'file')} can't be read." if unread else None
    return CheckResult(
        "The reports folder is gone." if is_gone else fault,
        {"unread_files": len(unread), "list": previews.Link(listed), "folder_is_gone": is_gone},
        is_known=True,
    )
