"""A page's text layer as runs."""

import re
from contextlib import closing

import numpy as np
import pypdfium2 as pdfium

from pragsum.documents.pdf.characters import Characters, Floats, Indices, font_weight
from pragsum.documents.pdf.geometry import Page, Run
from pragsum.documents.pdf.gibberish import find_gibberish
from pragsum.documents.pdf.runs import NUMBER_ENDS, NUMBER_STARTS, Words, run_starts

# PDFium puts this for a hyphen at a line's end, and no line break after it.
_LINE_END_HYPHEN = 0xFFFE
_LEADERS = re.compile(r"\.(?: ?\.){3,}|___+|……+")
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_SMALLEST_TYPE = 2.0


def _code_table(characters: str) -> np.typing.NDArray[np.bool_]:
    table = np.zeros(0x10000, bool)
    table[list(map(ord, characters))] = True
    return table


_SPACE = _code_table("\0\t\n\r \xa0\u202f\u3000" + "".join(map(chr, range(0x2000, 0x200C))))
_DIGIT = _code_table("0123456789")
_STARTS_NUMBER = _code_table(NUMBER_STARTS)
_ENDS_NUMBER = _code_table(NUMBER_ENDS)


def read_text_layer(page: pdfium.PdfPage, number: int) -> Page:
    with closing(page.get_textpage()) as text_page:
        return _read(Characters(text_page), page.get_bbox(), number)


def _read(characters: Characters, box: tuple[float, float, float, float], number: int) -> Page:
    # One character a code unit, so that the two share their offsets.
    text = characters.codes.astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")
    codes = characters.codes.copy()
    for leader in _LEADERS.finditer(text):
        codes[leader.start() : leader.end()] = ord(" ")
    first, last = _find_words(codes)
    if not len(first):
        return Page(number, box[2] - box[0], box[3] - box[1], [])

    axes = characters.type_axes(first)
    # Directions of writing, in eighths of a turn.
    turns = np.rint(np.arctan2(axes[:, 1], axes[:, 0]) * (4 / np.pi)).astype(int) % 8
    turn = 2 * int(np.bincount(turns, last - first + 1, 8)[::2].argmax())
    (left, top), (right, bottom) = np.sort(_turned(np.reshape(box, (2, 2)), turn), axis=0).tolist()
    origins = _turned(characters.origins(first), turn) - (left, top)
    corners = _turned(characters.boxes(last).reshape(-1, 2), turn).reshape(-1, 4)
    words = Words(
        left=origins[:, 0],
        right=np.maximum(np.maximum(corners[:, 0], corners[:, 2]) - left, origins[:, 0]),
        baseline=origins[:, 1],
        size=_sizes(axes, np.abs(corners[:, 1] - corners[:, 3])),
        starts_number=_STARTS_NUMBER[codes[first]],
        ends_number=_ENDS_NUMBER[codes[last]],
    )
    upright = turns == turn
    starts = run_starts(words)
    starts[1:] = np.where(upright[1:], starts[1:] | ~upright[:-1], turns[1:] != turns[:-1])
    heads = np.flatnonzero(starts)
    tails = np.append(heads[1:], len(first)) - 1
    # A run is set as its longest word is, whatever its marks and initials do.
    keys = np.maximum.reduceat((last - first) * len(first) + np.arange(len(first)), heads)
    typical = keys % len(first)

    text = _raise_footnote_marks(text, characters, codes, first, last, words)
    texts = [
        " ".join(text[start : stop + 1].split())
        for start, stop in zip(first[heads].tolist(), last[tails].tolist(), strict=True)
    ]
    if ((codes & 0xF800) == 0xD800).any():
        texts = [
            each.encode("utf-16", "surrogatepass").decode("utf-16", "ignore") for each in texts
        ]
    garbled, share = find_gibberish(characters, codes, first, last, heads)
    runs = map(
        Run,
        texts,
        words.left[heads].tolist(),
        words.right[tails].tolist(),
        words.baseline[typical].tolist(),
        words.size[typical].round(1).tolist(),
        _weights(characters, first[typical], first[tails]),
        range(len(heads)),
    )
    page = Page(number, right - left, bottom - top, [], gibberish=share)
    for run, is_upright, is_garbled in zip(runs, upright[heads].tolist(), garbled, strict=True):
        is_on_page = run.right > 0 and run.left < page.width and 0 < run.baseline < page.height + 2
        if is_garbled or not run.text or not is_on_page or run.size < _SMALLEST_TYPE:
            continue
        if is_upright:
            page.runs.append(run)
        else:
            page.crosswise.append(run.text)
    return page


def _find_words(codes: np.typing.NDArray[np.uint16]) -> tuple[Indices, Indices]:
    """The places of each word's first and last character."""
    ink = ~_SPACE[codes]
    joined = ink[:-1] & ink[1:] & (codes[:-1] != _LINE_END_HYPHEN)
    opens, closes = ink.copy(), ink.copy()
    opens[1:] &= ~joined
    closes[:-1] &= ~joined
    return np.flatnonzero(opens), np.flatnonzero(closes)


def _turned(points: Floats, turn: int) -> Floats:
    """PDF coordinates as distances along the lines and down the page."""
    cos, sin = ((1, 0), (0, 1), (-1, 0), (0, -1))[turn // 2]
    return points[:, :1] * (cos, sin) + points[:, 1:] * (sin, -cos)


def _sizes(axes: Floats, heights: Floats) -> Floats:
    sizes = _em_heights(axes)
    # A font of drawn glyphs (Type 3) may have a scale of its own.
    is_scaled = (sizes < _SMALLEST_TYPE) | (sizes > 30 * heights + 100)
    return np.maximum(np.where(is_scaled, heights, sizes), 0.1)


def _em_heights(axes: Floats) -> Floats:
    area = np.abs(axes[:, 0] * axes[:, 3] - axes[:, 1] * axes[:, 2])
    heights: Floats = area / np.maximum(np.hypot(axes[:, 0], axes[:, 1]), 1e-9)
    return heights


def _weights(characters: Characters, longest: Indices, final: Indices) -> list[int]:
    fonts = characters.fonts(np.concatenate((longest, final)))
    known = {font: font_weight(font) for font in set(fonts)}
    weights = [known[font] for font in fonts]
    return list(map(min, weights[: len(longest)], weights[len(longest) :]))


def _raise_footnote_marks(
    text: str,
    characters: Characters,
    codes: np.typing.NDArray[np.uint16],
    first: Indices,
    last: Indices,
    words: Words,
) -> str:
    """Writes small raised digits as superscripts, so that 12.5¹ doesn't become 12.51."""
    ending = np.flatnonzero(_DIGIT[codes[last]])
    # A mark that stands by itself is measured against the word before it.
    host = np.where((first[ending] == last[ending]) & (ending > 0), ending - 1, ending)
    small = _em_heights(characters.type_axes(last[ending])) < 0.8 * words.size[host]
    if not small.any():
        return text
    ending, host = ending[small], host[small]
    shift = characters.origins(last[ending]) - characters.origins(first[host])
    upward = characters.type_axes(first[host])[:, 2:]
    rise = (shift * upward).sum(axis=1) / words.size[host] ** 2
    is_near = words.left[ending] - words.right[host] < 0.5 * words.size[host]
    letters = list(text)
    for place in last[ending[(rise > 0.15) & (rise < 0.6) & is_near]].tolist():
        letters[place] = letters[place].translate(_SUPERSCRIPTS)
    return "".join(letters)
