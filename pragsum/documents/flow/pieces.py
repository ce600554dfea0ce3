"""Text with its look, before it is known to be a heading or a paragraph."""

from dataclasses import dataclass
from typing import NamedTuple

from pragsum.documents.model import BlockKind

LONGEST_HEADING = 150
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class Look(NamedTuple):
    # In points.
    size: float = 12.0
    bold: bool = False
    italic: bool = False
    underlined: bool = False
    raised: bool = False
    visible: bool = True
    family: str = ""
    # The depth of the heading that the markup declares; 0 outside one.
    level: int = 0


@dataclass(slots=True)
class Piece:
    """A paragraph or a table row. Its text is not cleaned yet, unless it is a row's."""

    text: str
    look: Look
    # None where the text and the look must tell.
    kind: BlockKind | None = None
    # Only a line break parts it from the piece before.
    follows_break: bool = False
    # How many page breaks came before it.
    page: int = 0


def shared_look(texts: list[str], looks: list[Look]) -> Look:
    """The emphasis that all of a paragraph's words have, so that a bold lead-in is no heading."""
    if looks.count(looks[0]) == len(looks):
        return looks[0]
    runs = [(text, look) for text, look in zip(texts, looks, strict=True) if not text.isspace()]
    main = max(runs, key=lambda run: len(run[0]))[1]
    if not (main.bold or main.italic or main.underlined):
        return main
    worded = [look for text, look in runs if not look.raised and any(map(str.isalpha, text))]
    return main._replace(
        bold=all(look.bold for look in worded or [main]),
        italic=all(look.italic for look in worded or [main]),
        underlined=all(look.underlined for look in worded or [main]),
    )


def superscript(text: str) -> str:
    """Raised digits as superscripts, so that 12.5¹ doesn't become 12.51."""
    return text.translate(_SUPERSCRIPTS) if text.strip().replace(",", "").isdigit() else text
