"""One pass over the tree, which gathers its visible text as pieces and as positioned lines."""

from collections.abc import Iterator

from pragsum.documents.cleaning import clean_text, restore_minus_signs
from pragsum.documents.flow.pieces import Look, Piece, shared_look, with_marks_raised
from pragsum.documents.flow.tables import Cell, read_table
from pragsum.documents.html.frames import Frame, PlacedLine, enter
from pragsum.documents.html.parsing import Element, text_of
from pragsum.documents.html.rows import plain_row
from pragsum.documents.html.styles import Role, Style, Styles
from pragsum.text.lists import split_list_mark

# Tags that can be skipped when they hold no text.
_ONLY_TEXT = frozenset({"a", "b", "col", "font", "img", "td", "tr"})
# In ems. Converters also use narrower gaps, inside words, to kern.
_NARROWEST_SPACE = 0.2
_LONGEST_FURNITURE = 200

# An open element's style, the frame around it, and the index of its first piece.
_Opened = tuple[Style, Frame, int]


class Walker:
    def __init__(self) -> None:
        self.pieces: list[Piece] = []
        self.lines: list[PlacedLine] = []
        self.furniture: list[str] = []
        self._page = 0
        self._frame = Frame()
        # The paragraph being read.
        self._texts: list[str] = []
        self._looks: list[Look] = []
        self._gaps: dict[int, float] = {}
        self._breaks = 0
        self._mark = ""
        # The next number of each open list; None where it has bullets.
        self._counters: list[int | None] = []
        # The rows of each open table.
        self._tables: list[list[list[Cell]]] = []

    def walk(self, root: Element) -> None:
        styles = Styles(root)
        # A stack of its own, as unclosed tags nest deeper than Python recurses.
        stack: list[tuple[Element, Iterator[Element], Style, _Opened]] = []
        children: Iterator[Element] = iter([root])
        around = Style("block", Look())
        while True:
            if (element := next(children, None)) is not None:
                opened = self._enter(element, around, styles)
                if opened and len(element):
                    stack.append((element, children, around, opened))
                    children, around = iter(element), opened[0]
                    continue
            elif stack:
                element, children, around, opened = stack.pop()
            else:
                return
            if opened and opened[0].role != "inline":
                self._close(*opened)
            if tail := element.tail:
                self._add_text(tail, around.look)

    def _enter(self, element: Element, around: Style, styles: Styles) -> _Opened | None:
        """Reads an element up to its first child. None where there is no more to read in it."""
        tag, text = element.tag, element.text
        if tag == "tr" and self._tables and (row := plain_row(element, around, styles, self._page)):
            self._tables[-1].append(row)
            return None
        if tag in _ONLY_TEXT and not (len(element) or self._texts or (text and text.strip())):
            return None
        style, frame = styles.of(element, around), self._frame
        if style.role == "inline":
            if style.gap > _NARROWEST_SPACE * style.look.size:
                self._add_gap(style)
        elif style.role == "hidden" or not self._open(element, style):
            return None
        if text:
            self._add_text(text, style.look)
        return style, frame, len(self.pieces)

    def _add_text(self, text: str, look: Look) -> None:
        if look.visible:
            if look.raised or look.lifted:
                text = with_marks_raised(text, look, self._texts, self._looks)
            self._texts.append(text)
            self._looks.append(look)

    def _add_gap(self, style: Style) -> None:
        self._gaps[len(self._texts)] = style.gap
        self._texts.append(" ")
        self._looks.append(style.look)

    def _open(self, element: Element, style: Style) -> bool:
        """Starts an element that is not inline, and tells whether to read on inside it."""
        role = style.role
        if self._texts:
            self._flush()
        self._page += style.breaks_before
        if role == "break":
            self._breaks += 1
            self._frame = self._frame.next_line()
            return False
        self._breaks = 0
        if role == "cell":
            return True
        if style.box:
            self._frame = enter(self._frame, style.box, self._page + 1)
            self._page = max(self._page, self._frame.page)
        elif self._frame.line_height:
            self._frame = self._frame._replace(line_height=0.0)
        return role == "block" or self._open_structure(element, role)

    def _open_structure(self, element: Element, role: Role) -> bool:
        if role == "furniture":
            return element.tag != "nav" and not self._take_furniture(element)
        if role == "row" and self._tables:
            self._tables[-1].append([])
        elif role == "table":
            self._tables.append([[]])
        elif role == "list":
            first = element.get("start", "1")[:4]
            is_numbered = str(element.tag).endswith("ol") and first.isdecimal()
            self._counters.append(int(first) if is_numbered else None)
        elif role == "item":
            self._start_item()
        elif role == "pre":
            self._read_preformatted(element)
        return role != "pre"

    def _take_furniture(self, element: Element) -> bool:
        text = clean_text(" ".join(map(str, element.itertext())))
        # A web page's title, too, may be called its page header.
        if len(text) > _LONGEST_FURNITURE or element.find(".//h1") is not None:
            return False
        self.furniture.append(text)
        return True

    def _close(self, style: Style, frame: Frame, start: int) -> None:
        if self._texts:
            self._flush()
        self._frame, self._breaks = frame, 0
        role = style.role
        if role == "cell":
            if len(self.pieces) > start and self._tables:
                self._tables[-1][-1].append(self.pieces[start:])
                del self.pieces[start:]
        elif role == "table":
            self.pieces += read_table(self._tables.pop())
        elif role == "list":
            self._counters.pop()
        elif role == "item":
            self._mark = ""
        if style.breaks_after:
            self._page += 1

    def _start_item(self) -> None:
        number = self._counters[-1] if self._counters else None
        self._mark = "•" if number is None else f"{number}."
        if number is not None:
            self._counters[-1] = number + 1

    def _read_preformatted(self, element: Element) -> None:
        """Early filings are plain text inside one tag."""
        from pragsum.documents.text import plain

        if (text := text_of(element)).strip():
            for block in plain.read_text(text).blocks:
                look = Look(level=block.level)
                self.pieces.append(Piece(block.text, look, block.kind, page=self._page))

    def _flush(self) -> None:
        texts, looks = self._texts, self._looks
        text = restore_minus_signs("".join(texts))
        if not text.isspace():
            look = looks[0] if len(looks) == 1 else shared_look(texts, looks)
            piece = Piece(text, look, None, self._breaks == 1, self._page)
            if self._mark:
                piece.text = text if split_list_mark(text) else f"{self._mark} {text}"
                piece.kind, self._mark = "list_item", ""
            if self._frame.line_height and not self._tables:
                self.lines.append(PlacedLine(piece, self._frame, texts[:], self._gaps.copy()))
            self.pieces.append(piece)
            self._breaks = 0
        texts.clear()
        looks.clear()
        self._gaps.clear()
