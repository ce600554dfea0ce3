"""One pass over the tree, which gathers its visible text as pieces and as positioned lines."""

from collections.abc import Iterator

from pragsum.documents.cleaning import clean_text
from pragsum.documents.flow.pieces import Look, Piece, shared_look, superscript
from pragsum.documents.flow.tables import Cell, read_table
from pragsum.documents.html.frames import Frame, PlacedLine, enter
from pragsum.documents.html.parsing import Element, text_of
from pragsum.documents.html.rows import plain_row
from pragsum.documents.html.styles import Style, Styles, screen_rules
from pragsum.text.lists import split_list_mark

# Tags that are of no account without text.
_ONLY_TEXT = frozenset({"a", "b", "col", "font", "img", "td", "tr"})
# In ems. Converters also use narrower gaps, inside words, to kern.
_NARROWEST_SPACE = 0.2
_LONGEST_FURNITURE = 200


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
        styles = Styles(screen_rules(root))
        texts, looks = self._texts, self._looks
        # A stack of its own, as unclosed tags nest deeper than Python recurses.
        stack: list[tuple[Element, Iterator[Element], Style, Frame, int]] = []
        children: Iterator[Element] = iter([root])
        around = Style("block", Look())
        while True:
            for element in children:
                tag, text, size = element.tag, element.text, len(element)
                if (
                    tag == "tr"
                    and self._tables
                    and (row := plain_row(element, around, styles, self._page))
                ):
                    self._tables[-1].append(row)
                elif size or texts or tag not in _ONLY_TEXT or (text and not text.isspace()):
                    style = styles.of(element, around)
                    role, frame, start = style.role, self._frame, len(self.pieces)
                    if role == "inline":
                        if style.gap and style.gap > _NARROWEST_SPACE * style.look.size:
                            self._gaps[len(texts)] = style.gap
                            texts.append(" ")
                            looks.append(style.look)
                    elif role == "hidden" or not self._open(element, style):
                        text, size, role = None, 0, "inline"
                    else:
                        start = len(self.pieces)
                    if text and (look := style.look).visible:
                        texts.append(superscript(text) if look.raised else text)
                        looks.append(look)
                    if size:
                        stack.append((element, children, around, frame, start))
                        children, around = iter(element), style
                        break
                    if role != "inline":
                        self._close(style, frame, start)
                if (text := element.tail) and around.look.visible:
                    texts.append(text)
                    looks.append(around.look)
            else:
                if not stack:
                    return
                style = around
                element, children, around, frame, start = stack.pop()
                if style.role != "inline":
                    self._close(style, frame, start)
                if (text := element.tail) and around.look.visible:
                    texts.append(text)
                    looks.append(around.look)

    def _open(self, element: Element, style: Style) -> bool:
        """Starts an element that is not inline, and tells whether to read on inside it."""
        role = style.role
        if self._texts:
            self._flush()
        if style.breaks_before:
            self._page += 1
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
        if role == "block":
            return True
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
        elif role == "furniture" and element.tag != "nav":
            text = clean_text(" ".join(map(str, element.itertext())))
            # A web page's title, too, may be called its page header.
            if len(text) > _LONGEST_FURNITURE or element.find(".//h1") is not None:
                return True
            self.furniture.append(text)
        elif role == "pre":
            self._read_preformatted(element)
        return role not in ("furniture", "pre")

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
            for block in plain.read(text.encode("utf-8-sig")).blocks:
                look = Look(level=block.level)
                self.pieces.append(Piece(block.text, look, block.kind, page=self._page))

    def _flush(self) -> None:
        texts, looks = self._texts, self._looks
        text = "".join(texts)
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
