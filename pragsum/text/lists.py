"""The marks that start list items."""

import re
from functools import lru_cache

# Symbol fonts draw their bullets from control codes and the private use area.
_GLYPHS = "\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ue000-\uf8ff\ufffd"
BULLETS = "•·‣⁃∙⋅■-◿★☆♦✓✔✗✘✚-❖❯❱➔-➾→⇒►⦁⬛-⬧"
_BULLET = re.compile(f"[{BULLETS}{_GLYPHS}]")
_COUNTER = r"(?:\d{1,2}|[a-zα-ω]|[ivx]{2,4})"
_MARK = re.compile(
    rf"""\s*(?:
        (?P<glyph>[{_GLYPHS}])[{_GLYPHS}\s]*
      | (?P<bullet>[{BULLETS}])\s*
      | (?P<typed>[-–—−>›»]|>>|\*{{1,3}}|\(?{_COUNTER}\)|{_COUNTER}\.)\s+
    )(?=\S)""",
    re.VERBOSE,
)
# Looser, for scoring other systems' summaries, which number their items in any way.
ANY_LIST_MARK = re.compile(r"\s*(?:[-–—*•·▪■◦●]|\(?\w{1,2}[.)])\s")


def split_list_mark(line: str) -> tuple[str, str] | None:
    """A line's list mark and the rest, if it has one. Call it before the line is cleaned.

    A symbol font's glyph becomes "•"; other marks stay as printed. A wrapped line can start with
    a dash or "12." too, so a caller that has lines should trust only `is_bullet` marks alone.
    """
    match = _MARK.match(line)
    if match is None:
        return None
    return match["bullet"] or match["typed"] or "•", line[match.end() :]


@lru_cache(256)
def is_bullet(mark: str) -> bool:
    """Whether this is a sign that stands nowhere but before a list item."""
    return _BULLET.fullmatch(mark) is not None
