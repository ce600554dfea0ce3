"""A brief as HTML: one file that prints on an A4 page, or a part of a served page."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Protocol

from markupsafe import Markup

from pragsum.briefs.model import Brief
from pragsum.briefs.view import BriefView, view_of
from pragsum.figures.definitions import FIGURES
from pragsum.red_flags import CHECKS
from pragsum.rendering.html import templates

_TEMPLATES = Path(__file__).with_name("templates")
# An email drops CSS variables, so a file has the light theme's colors written out.
_COLORS = {
    "ink": "#1c2530", "soft": "#586675", "line": "#e2e7ec", "accent": "#0b62a4",
    "alarm": "#a3281c", "alarm-tint": "#fdeeec", "caution": "#7a5200", "caution-tint": "#fff7e6",
}  # fmt: skip
_THEME = {name: f"var(--{name})" for name in _COLORS}
_MARGIN_MM, _LEADING = 12, 1.25
_WIDTH, _HEIGHT = ((side - 2 * _MARGIN_MM) * 72 / 25.4 for side in (210, 297))
# In points. A brief that fits at none of them runs on, at a size that is easy to read.
_SIZES, _USUAL_SIZE = [size / 4 for size in range(42, 25, -1)], 9.5
# In ems. This is DejaVu Sans's, the widest font that stands in for Arial.
_LETTER_WIDTH = 0.51
# In print the figures stand beside the first topics, in a table of this width.
_TABLE_EMS = 29


class Links(Protocol):
    """The address at which each citation is shown in its report."""

    def quotation(self, text: str, page: int | None) -> str: ...

    def figure(self, name: str) -> str: ...


def briefs_to_html(briefs: Sequence[tuple[Brief, str]]) -> str:
    """Each brief comes with its report's file name, and is printed on a page of its own."""
    views = [(brief, view_of(brief, name)) for brief, name in briefs]
    sheets = [
        {"title": view.title, "body": _body(brief, view, _COLORS), "points": _print_size(view)}
        for brief, view in views
    ]
    page = templates(_TEMPLATES).get_template("file.html")
    layout = {"margin_mm": _MARGIN_MM, "leading": _LEADING, "table_ems": _TABLE_EMS}
    return page.render(layout, sheets=sheets, color=_COLORS) + "\n"


def linked_brief(
    brief: Brief, view: BriefView, links: Links, since_links: Sequence[str | None]
) -> Markup:
    """All but the title, in the page's colors. Each line on last year may have an address."""
    return _body(brief, view, _THEME, links, since_links)


def _body(
    brief: Brief,
    view: BriefView,
    color: Mapping[str, str],
    links: Links | None = None,
    since_links: Sequence[str | None] = (),
) -> Markup:
    names = [name for name in FIGURES if name in brief.figures]
    values = {
        "brief": brief,
        "view": view,
        "color": color,
        "links": links,
        "since_links": since_links,
    }
    body = templates(_TEMPLATES).get_template("body.html")
    return Markup(body.render(values, figure_names=names, red_flags=CHECKS))


def _print_size(view: BriefView) -> float:
    """The largest at which it fits one page. A file has no script that could measure it."""
    return next((size for size in _SIZES if size * _ems(view, size) <= _HEIGHT), _USUAL_SIZE)


def _ems(view: BriefView, size: float) -> float:
    """Its height, a little too much rather than too little."""

    def paragraph(*texts: str, margin: float) -> float:
        width = _LETTER_WIDTH * sum(len(text) + 3 for text in texts)
        return _LEADING * math.ceil(width / (_WIDTH / size - 2)) + margin

    table_height = (len(view.figures) + 3) * (_LEADING + 0.4)
    since = (view.since.title, *view.since.lines) if view.since else ()
    facts = (f"{fact.label}: {fact.value} (page 100)" for fact in view.facts)
    return (
        1.6 * paragraph(view.title, view.title, margin=0.15)
        + paragraph(*facts, margin=0.6)
        + sum(paragraph(one.title * 2, one.quotation, margin=1.2) for one in view.warnings)
        + sum(paragraph(text, margin=0.6) for text in (view.checks, view.source))
        + paragraph(*view.figure_notes, margin=0.6)
        + sum(paragraph(text, margin=0.4) for text in since)
        + table_height * _TABLE_EMS * size / _WIDTH
        + sum(paragraph(topic.title, margin=1.3) for topic in view.topics)
        + sum(paragraph(topic.absence, margin=0) for topic in view.topics if topic.absence)
        + sum(
            paragraph(one.text, one.citation, margin=0.2)
            for topic in view.topics
            for one in topic.quotations
        )
    )
