"""The summary of a long scan's first pages, for someone who waits at a terminal."""

from contextlib import suppress
from dataclasses import replace

from orchestration.cli.output import say
from pragsum.documents.first_pages import FIRST_PAGES
from pragsum.documents.model import Content
from pragsum.documents.reading import report_of
from pragsum.errors import PragsumError
from pragsum.presets import DEFAULT_PRESET
from pragsum.runtime.progress import file_being_read

_WORDS = 250


def show_preview(content: Content) -> None:
    """Figures and warnings need every page, so it has none. It is a message, not a result."""
    from pragsum.api import Request
    from pragsum.rendering.outline import Part, outline
    from pragsum.rendering.terminal import parts_to_terminal

    with suppress(PragsumError):
        summary = Request.of(None, DEFAULT_PRESET, _WORDS, False, None).make(report_of(content))
        title, _, *passages = outline(
            replace(summary, figures={}, warnings=()), file_being_read.get()
        )
        notice = Part(
            "warning",
            f"This is a preview of pages 1 to {FIRST_PAGES}, not yet checked for warnings. "
            "The result follows when OCR has read every page",
        )
        say(*parts_to_terminal([title, notice, *passages], may_use_color=False).split("\n"))
