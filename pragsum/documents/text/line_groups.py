"""The lines of one block, while they are being gathered."""

import msgspec

from pragsum.documents.model import BlockKind
from pragsum.text.sentences import CLOSERS


class LineGroup(msgspec.Struct, gc=False):
    """`kind` is None while it may be a heading, a paragraph or debris."""

    lines: list[str]
    kind: BlockKind | None = None
    mark: str = ""
    # The index of its last line.
    end: int = 0
    # Whether a blank line or a page turn stands before it.
    apart: bool = False
    level: int = 0
    # Whether the format's own markup made it.
    marked_up: bool = False

    def width(self) -> int:
        return len(self.lines[0]) if len(self.lines) == 1 else max(map(len, self.lines[-6:]))


def is_closed(line: str, ends: str) -> bool:
    return line[-1] in ends or (line[-1] in CLOSERS and line.rstrip(CLOSERS + " ")[-1:] in ends)
