"""What an element's tag, attributes and style rules mean for its text."""

import re
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from pragsum.documents.flow.pieces import Look
from pragsum.documents.html.css import SCREEN, Declarations, StyleSheet, parse_declarations, points
from pragsum.documents.html.parsing import Element

Role = Literal[
    "inline", "block", "hidden", "furniture", "break", "table", "row", "cell", "list", "item", "pre"
]

_TAGS: dict[Role, str] = {
    "block": "address article aside blockquote body caption center dd details div dl dt fieldset "
    "figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr html main p section summary",
    "hidden": "button canvas iframe ix:header noscript object script select style svg "
    "template textarea title",
    "furniture": "nav",
    "break": "br",
    "table": "table",
    "row": "tr",
    "cell": "td th",
    "list": "ol ul",
    "item": "li",
    "pre": "pre",
}
_ROLES = {tag: role for role, tags in _TAGS.items() for tag in tags.split()}
HIDDEN_TAGS = frozenset(_TAGS["hidden"].split())
_FACTS = frozenset({"ix:nonfraction", "ix:nonnumeric", "ix:continuation"})
_BROWSER_RULES = """
b, strong, th {font-weight: bold} i, em {font-style: italic} u {text-decoration: underline}
s, strike {text-decoration: line-through} big {font-size: 120%} small {font-size: 83%}
"""
_FONT_TAG_SIZES = dict(
    zip("1234567", ("7.5pt", "10pt", "12pt", "13.5pt", "18pt", "24pt", "36pt"), strict=True)
)
_NAMED_SIZES = {
    "xx-small": "7pt", "x-small": "7.5pt", "small": "10pt", "medium": "12pt", "large": "13.5pt",
    "x-large": "18pt", "xx-large": "24pt", "smaller": "83%", "larger": "120%",
}  # fmt: skip
_FURNITURE_CLASS = re.compile(r"(?:^| )(?:page|running)[-_]?(?:header|footer|number)(?: |$)", re.I)
_TRANSFORM = re.compile(r"(?:matrix|scale)\(\s*(-?\d{0,6}\.?\d{1,20})")
_POSITIVE_LENGTH = re.compile(r"\+?[0.]*[1-9]")
_HEADING_LEVELS = {f"h{level}": level for level in range(1, 7)}
_LINE_HEIGHT = 1.2
_PAGE_BREAKS = ("always", "page", "left", "right")


class Box(NamedTuple):
    """Where a positioned element stands in the one around it, in points."""

    is_absolute: bool
    left: float
    top: float | None
    bottom: float | None
    width: float | None
    height: float | None
    scale: float
    line_height: float


@dataclass(slots=True)
class Style:
    role: Role
    look: Look
    box: Box | None = None
    # The room that an inline element leaves before its text, in points.
    gap: float = 0.0
    breaks_before: bool = False
    breaks_after: bool = False
    # A cache of child elements' styles, by their tags and attributes.
    inner: dict[tuple[Any, ...], "Style"] = field(default_factory=dict)


def _screen_rules(root: Element) -> str:
    """The text of the page's style sheets, but for those that are for print or small screens."""
    sheets = (each for each in root.iter("style") if SCREEN.search(each.get("media") or "all"))
    return "\n".join([sheet.text or "" for sheet in sheets])


class Styles:
    """A page's styles. A filing repeats a few hundred, so each is computed once."""

    def __init__(self, root: Element) -> None:
        css = _screen_rules(root)
        self._sheet = StyleSheet(_BROWSER_RULES + css)
        for path, declarations in self._sheet.nested_rules:
            for element in root.xpath(path):
                inline = f"{declarations};{element.get('style', '')}"
                element.set("style", "".join(filter(str.isprintable, inline)))
        self.has_sheet = bool(css.strip())
        self._known: dict[tuple[Any, ...], Style] = {}
        self._inner: dict[Look, dict[tuple[Any, ...], Style]] = {}

    def of(self, element: Element, around: Style) -> Style:
        tag = element.tag
        # A fact's attributes are all its own, and say nothing of its look.
        is_fact = tag in _FACTS and element.get("style") is None
        key: tuple[Any, ...] = (tag,) if is_fact else (tag, *element.items())
        if (style := around.inner.get(key)) is None:
            style = around.inner[key] = self._find(str(key[0]), dict(key[1:]), around.look)
        return style

    def _find(self, tag: str, attributes: dict[str, str], around: Look) -> Style:
        get = attributes.get
        name = f"#{get('id')}"
        key = (
            tag,
            get("style", ""),
            get("class", ""),
            name if self._sheet.selects(name) else "",
            get("size", "") if tag == "font" else "",
            "hidden" in attributes,
            around,
        )
        if (style := self._known.get(key)) is None:
            style = self._known[key] = self._compute(*key)
            style.inner = self._inner.setdefault(style.look, {})
        return style

    def _compute(
        self, tag: str, inline: str, classes: str, name: str, size: str, hidden: bool, around: Look
    ) -> Style:
        prefix, _, local = tag.rpartition(":")
        tag = local if "html" in prefix else f"ix:{local}" if prefix else tag
        found = {"font-size": _FONT_TAG_SIZES[size]} if size in _FONT_TAG_SIZES else {}
        found |= self._sheet.declarations([tag, name, *(f".{each}" for each in classes.split())])
        found |= parse_declarations(inline)
        look = _look(tag, found, around)
        if tag in ("html", "body"):
            # Pages hide themselves whole until their scripts have run.
            return Style("block", look._replace(visible=True, struck=False))
        role = "hidden" if hidden else _role(tag, found, classes)
        if role in ("hidden", "furniture"):
            return Style(role, look)
        if role == "inline":
            lengths = (found.get(name) for name in ("width", "padding-left", "margin-left"))
            return Style(role, look, gap=sum(points(each, look.size) or 0 for each in lengths))
        return Style(
            role,
            look,
            _box(found, look.size) if role == "block" else None,
            breaks_before=found.get("page-break-before", found.get("break-before")) in _PAGE_BREAKS,
            breaks_after=found.get("page-break-after", found.get("break-after")) in _PAGE_BREAKS,
        )


def _role(tag: str, found: Declarations, classes: str) -> Role:
    role, display = _ROLES.get(tag, "inline"), found.get("display", "")
    if role == "hidden" or display == "none":
        return "hidden"
    if _FURNITURE_CLASS.search(classes):
        return "furniture"
    is_absolute = found.get("position") == "absolute"
    if role == "inline" and (is_absolute or display in ("block", "flex", "list-item")):
        return "block"
    return "inline" if role == "block" and display == "inline" and not is_absolute else role


def _look(tag: str, found: Declarations, around: Look) -> Look:
    look = _with_font(found, around)
    decoration = found.get("text-decoration", "")
    lines = f"{decoration} {found.get('text-decoration-line', '')}"
    struck = around.struck or tag == "del" or "line-through" in lines
    visibility = found.get("visibility")
    is_inline = tag not in _ROLES
    return look._replace(
        underlined=around.underlined or "underline" in decoration,
        raised=around.raised or (is_inline and _is_superscript(tag, found)),
        lifted=is_inline and (around.lifted or _is_lifted(found)),
        struck=struck,
        visible=not struck and (visibility == "visible" if visibility else around.visible),
        level=_HEADING_LEVELS.get(tag, around.level),
    )


def _with_font(found: Declarations, around: Look) -> Look:
    size, bold, italic, family = around.size, around.bold, around.italic, around.family
    if words := found.get("font", "").replace("/", " ").split():
        bold, italic = "bold" in words or "700" in words, "italic" in words
        lengths = (points(word, size) for word in words if not word.isdigit())
        size, family = next(filter(None, lengths), size), words[-1]
    if value := found.get("font-size"):
        size = points(_NAMED_SIZES.get(value, value), around.size) or size
    if (value := found.get("font-weight", "inherit")) not in ("", "inherit"):
        bold = value.startswith(("bold", "6", "7", "8", "9"))
    if (value := found.get("font-style", "inherit")) not in ("", "inherit"):
        italic = value != "normal"
    if value := found.get("font-family"):
        family, bold = value, bold or "bold" in value
    return Look(min(max(size, 0.1), 10_000.0), bold, italic, family=family)


def _is_superscript(tag: str, found: Declarations) -> bool:
    return (
        tag == "sup"
        or "super" in (found.get("vertical-align"), found.get("font-variant-position"))
        or "sups" in found.get("font-feature-settings", "")
        or (found.get("position") == "relative" and found.get("top", "").startswith("-"))
    )


def _is_lifted(found: Declarations) -> bool:
    alignment = found.get("vertical-align", "")
    bottom = found.get("bottom", "") if found.get("position") == "relative" else ""
    return (
        alignment in ("top", "text-top")
        or any(_POSITIVE_LENGTH.match(length) for length in (alignment, bottom))
        or "translatey(-" in found.get("transform", "")
    )


def _box(found: Declarations, em: float) -> Box | None:
    if (position := found.get("position")) not in ("absolute", "relative"):
        return None
    left, top, bottom, width, height = (
        None if (value := found.get(name, "")).endswith("%") else points(value, em)
        for name in ("left", "top", "bottom", "width", "height")
    )
    spacing = found.get("line-height", "")
    line_height = points(f"{spacing}em", em) or points(spacing, em) or _LINE_HEIGHT * em
    transform = _TRANSFORM.search(found.get("transform", ""))
    scale = float(transform[1]) if transform else 1.0
    return Box(position == "absolute", left or 0.0, top, bottom, width, height, scale, line_height)
