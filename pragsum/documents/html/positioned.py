"""Pages that were converted from PDF, a positioned element a line, are laid out as a PDF's are.

The markup gives where a line starts but not where it ends, so widths are estimates.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise, repeat

from msgspec.structs import replace

from pragsum.documents.cleaning import restore_minus_signs
from pragsum.documents.flow.pieces import Piece, superscript
from pragsum.documents.html.frames import PlacedLine
from pragsum.documents.model import Block
from pragsum.documents.pdf.blocks import build_blocks
from pragsum.documents.pdf.furniture import remove_furniture
from pragsum.documents.pdf.geometry import REGULAR, Page, Run, is_amount

_LONGEST_LINE = 260
_BOLD = 700
# In ems. Letters are taken as narrow, since a line that seems too long closes a gutter.
_LETTER = 0.47
_WIDTHS = (
    dict.fromkeys("ABCDEFGHKLNOPQRSTUVXYZÄÖÜ&%w", 0.6)
    | dict.fromkeys("mMW", 0.75)
    | dict.fromkeys("frt()-", 0.29)
    | dict.fromkeys(" \u00a0ijlIι.,;:'’", 0.22)
)
_CELL_GAP = 0.9
_NARROWEST_SPACE = 0.12
_PROSE_LENGTH = 20
_MOST_EDGES = 30
# How far an estimate of a width may be out.
_ERROR = 0.2
_USUAL_SIZE = 10.0
_FURTHEST = 1e6
# The scale is read from a transform's first number, which is about zero for turned text.
_SMALLEST_SCALE = 0.01


def lay_out(
    pieces: list[Piece], lines: list[PlacedLine]
) -> tuple[list[Piece], list[tuple[int, Block]], list[str]]:
    """The pieces that are not on converted pages; those pages' blocks; and their furniture."""
    by_page = _converted_pages(pieces, lines)
    placed = [line for page in by_page.values() for line in page]
    sizes: Counter[float] = Counter()
    families: Counter[str] = Counter()
    for line in placed:
        sizes[line.piece.look.size * abs(line.frame.scale)] += len(line.piece.text)
        families[line.piece.look.family] += len(line.piece.text)
    # Converters zoom as they like, and the PDF reader's measures are in true points.
    zoom = _USUAL_SIZE / max(max(sizes, key=sizes.__getitem__, default=1.0), 0.01)
    usual = {family for family, count in families.items() if count > 0.2 * families.total()}
    pages = [_page(number, page, zoom, usual) for number, page in by_page.items()]
    furniture = remove_furniture(pages)
    blocks = [
        (block.page or 0, replace(block, page=None, page_turns=()))
        for block in build_blocks(pages, [])
    ]
    taken = {id(line.piece) for line in placed}
    return [piece for piece in pieces if id(piece) not in taken], blocks, list(furniture)


def _converted_pages(pieces: list[Piece], lines: list[PlacedLine]) -> dict[int, list[PlacedLine]]:
    """The lines of those pages that consist of them. Other pages only place a box or a footer."""
    by_page = defaultdict(list)
    for line in lines:
        frame = line.frame
        is_near = max(abs(frame.left), abs(frame.top), abs(frame.scale)) < _FURTHEST
        if len(line.piece.text) <= _LONGEST_LINE and is_near:
            by_page[line.piece.page].append(line)
    lengths: Counter[int] = Counter()
    for piece in pieces:
        lengths[piece.page] += len(piece.text)
    return {
        number: page
        for number, page in by_page.items()
        if sum([len(line.piece.text) for line in page]) > 0.6 * lengths[number]
    }


def _page(number: int, lines: list[PlacedLine], zoom: float, usual: set[str]) -> Page:
    families: Counter[str] = Counter()
    for line in lines:
        families[line.piece.look.family] += len(line.piece.text)
    # Embedded fonts have no names or weights; a rare one is a heading's.
    regular = usual | {families.most_common(1)[0][0]}
    crosswise = [line.piece.text for line in lines if line.frame.scale < _SMALLEST_SCALE]
    runs = _runs(lines, zoom, regular)
    width, height = (length * zoom for length in lines[0].frame.page_size)
    width = width or max((run.right for run in runs), default=0) + 50
    height = height or max((run.baseline for run in runs), default=0) + 50
    return Page(number, width, height, runs, crosswise)


def _runs(lines: list[PlacedLine], zoom: float, regular_families: set[str]) -> list[Run]:
    runs: list[Run] = []
    edges = _column_edges(lines, zoom)
    for line in (line for line in lines if line.frame.scale >= _SMALLEST_SCALE):
        look = line.piece.look
        weight = _BOLD if look.bold or look.family not in regular_families else REGULAR
        size = look.size * line.frame.scale
        baseline = line.frame.baseline(size) * zoom
        size = max(round(size * zoom, 1), 1.0)
        for index, (text, left, right) in enumerate(_cells(line, size, zoom)):
            run = Run(text, left, right, baseline, size, weight, len(runs))
            if index or round(left) in edges or not (runs and _extend(runs[-1], run)):
                runs.append(run)
    for run in runs:
        run.text = " ".join(run.text.split())
        _stop_at_gutter(run, edges)
    return runs


def _column_edges(lines: list[PlacedLine], zoom: float) -> list[int]:
    """Where several long lines start, from left to right."""
    lefts = Counter(
        round(line.frame.left * zoom) for line in lines if len(line.piece.text) >= _PROSE_LENGTH
    )
    return sorted(left for left, count in lefts.most_common(_MOST_EDGES) if count >= 3)


def _stop_at_gutter(run: Run, edges: list[int]) -> None:
    """A line that seems to reach just into the next column is set in a narrow font."""
    reach = run.left + (1 - 2 * _ERROR) * (run.right - run.left)
    edge = next((edge for edge in edges if edge - run.size > reach), None)
    if edge is not None:
        run.right = min(run.right, edge - run.size)


def _cells(line: PlacedLine, size: float, zoom: float) -> Iterator[tuple[str, float, float]]:
    """The parts of a line that wide gaps set apart, each with its left and right edge."""
    scale = line.frame.scale * zoom
    wide = [index for index, gap in line.gaps.items() if gap * scale > _CELL_GAP * size]
    left = line.frame.left * zoom
    for start, stop in pairwise([0, *wide, len(line.texts)]):
        if start in wide[:1] or start:
            left += line.gaps[start] * scale
        text = restore_minus_signs("".join(line.texts[start:stop]))
        if text.strip():
            right = left + size * _width(text.strip())
            yield text, left, right
            left = right


def _width(text: str) -> float:
    return sum(map(_WIDTHS.get, text, repeat(_LETTER)))


def _is_footnote_mark(run: Run, before: Run, gap: float) -> bool:
    is_small = run.size < 0.85 * before.size and len(run.text) < 3 and run.text.isdecimal()
    return is_small and before.baseline - run.baseline > 0.1 * before.size and gap < before.size


def _extend(run: Run, following: Run) -> bool:
    """Adds to a run the next on its line, where a converter started anew for a word or a font."""
    gap = following.left - run.right
    if abs(following.baseline - run.baseline) > 0.3 * run.size or following.left <= run.left:
        return False
    if _is_footnote_mark(following, run, gap):
        run.text, run.right = run.text + superscript(following.text), following.right
        return True
    is_number = is_amount(following.text.strip())
    if is_number and is_amount(run.text[-40:].rstrip().rpartition(" ")[2]) and gap > 0.3 * run.size:
        return False
    last = min(run.right - run.left, (1 if is_number else 30) * run.size)
    if gap > _CELL_GAP * run.size + _ERROR * last:
        return False
    is_fragment = " " not in run.text[-_PROSE_LENGTH:] or " " not in following.text.strip()
    is_joined = (is_fragment and gap < _NARROWEST_SPACE * run.size) or following.text[0] in ".,;:)%"
    if len(following.text) > len(run.text):
        run.size = following.size
    run.text += following.text if is_joined else f" {following.text}"
    run.right, run.weight = following.right, min(run.weight, following.weight)
    return True
