"""Sets the demo's PDFs from their Markdown sources: python -m docs.typeset_sample"""

from collections.abc import Iterator
from functools import partial
from itertools import cycle
from pathlib import Path
from xml.sax.saxutils import escape

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from reportlab.lib.colors import HexColor, white
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, PageBreak, Paragraph, SimpleDocTemplate, Spacer, Table

from pragsum.corpus.sample import SAMPLE_PDFS

_COLORS = ("#3d6b35", "#14506b", "#8a3324")
_MARGIN = 64
# The other sections follow on, as they are short.
_ON_A_NEW_PAGE = ("Highlights", "Financial review", "Directors’ report", "Consolidated")
_BODY = ParagraphStyle("body", fontName="Times-Roman", fontSize=11.5, leading=16, spaceAfter=9)


def typeset(source: Path, target: Path, color: str) -> None:
    tree = SyntaxTreeNode(MarkdownIt("js-default").parse(source.read_text("utf-8")))
    company, title, period, *rest = tree.children
    cover = ParagraphStyle("cover", fontName="Helvetica", textColor=white, spaceAfter=14)
    story: list[Flowable] = [Spacer(1, 200)]
    for node, size in ((company, 30), (title, 18), (period, 12)):
        style = ParagraphStyle("line", cover, fontSize=size, leading=1.2 * size)
        story.append(Paragraph(escape(_text(node)), style))
    story += [flowable for node in rest for flowable in _flowables(node, color)]
    margins = {f"{side}Margin": _MARGIN for side in ("left", "right", "top", "bottom")}
    SimpleDocTemplate(str(target), pagesize=A4, invariant=True, **margins).build(
        story,
        onFirstPage=partial(_paint_cover, color),
        onLaterPages=partial(_paint_footer, f"{_text(company)}  |  {_text(title)}"),
    )


def _text(node: SyntaxTreeNode) -> str:
    pieces = (each for each in node.walk() if each.type in ("text", "softbreak"))
    return "".join(each.content if each.type == "text" else " " for each in pieces)


def _flowables(node: SyntaxTreeNode, color: str) -> Iterator[Flowable]:
    text = escape(_text(node))
    if node.type == "heading":
        size = 20 if node.tag == "h2" else 12.5
        if node.tag == "h2" and text.startswith(_ON_A_NEW_PAGE):
            yield PageBreak()
        font = {"fontName": "Helvetica-Bold", "fontSize": size, "textColor": HexColor(color)}
        room = {"leading": 1.2 * size, "spaceBefore": size, "spaceAfter": size / 2}
        yield Paragraph(text, ParagraphStyle("heading", keepWithNext=True, **font, **room))
    elif node.type == "bullet_list":
        style = ParagraphStyle("item", _BODY, leftIndent=14, spaceAfter=4)
        yield from (Paragraph(escape(_text(item)), style, "•") for item in node.children)
    elif node.type == "table":
        yield _table([row for part in node.children for row in part.children], color)
    else:
        yield Paragraph(text, _BODY)


def _table(rows: list[SyntaxTreeNode], color: str) -> Table:
    cells = [[_text(cell) for cell in row.children] for row in rows]
    cells[0] = [heading.replace(" ", "\n") for heading in cells[0]]
    style: list[tuple[object, ...]] = [
        ("FONT", (0, 0), (-1, -1), "Helvetica", 10),
        ("FONT", (0, 0), (-1, 0), "Helvetica-Bold", 10),
        ("ALIGN", (1, 0), (-1, -1), "RIGHT"),
        ("LEFTPADDING", (0, 0), (0, -1), 0),
        ("LINEBELOW", (0, 0), (-1, 0), 1, HexColor(color)),
    ]
    for at, row in enumerate(rows):
        marks = {node.type for node in row.walk()}
        if marks & {"strong", "em"}:
            style.append(("FONT", (0, at), (-1, at), "Helvetica-Bold", 10))
        if "strong" in marks:
            style.append(("LINEABOVE", (0, at), (-1, at), 0.4, HexColor("#999999")))
    return Table(cells, colWidths=(305, 75, 75), style=style, spaceBefore=8)


def _paint_cover(color: str, canvas: Canvas, _: object) -> None:
    canvas.setFillColor(HexColor(color))
    canvas.rect(0, 0, *A4, stroke=0, fill=1)


def _paint_footer(text: str, canvas: Canvas, _: object) -> None:
    canvas.setFont("Helvetica", 8)
    canvas.setFillColor(HexColor("#666666"))
    canvas.drawString(_MARGIN, 36, text)
    canvas.drawRightString(A4[0] - _MARGIN, 36, str(canvas.getPageNumber()))


def main() -> None:
    sources = sorted(SAMPLE_PDFS.with_name("sources").glob("*.md"))
    companies = dict.fromkeys(source.stem.rpartition("_")[0] for source in sources)
    colors = dict(zip(companies, cycle(_COLORS)))
    for source in sources:
        typeset(source, SAMPLE_PDFS / f"{source.stem}.pdf", colors[source.stem.rpartition("_")[0]])


if __name__ == "__main__":
    main()
