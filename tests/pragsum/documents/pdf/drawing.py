"""Draws small PDFs. Places are in points from the top left, and `y` is a baseline."""

import io

import pypdfium2 as pdfium
from reportlab.lib.pagesizes import A4
from reportlab.lib.utils import ImageReader, simpleSplit
from reportlab.pdfbase import pdfdoc
from reportlab.pdfgen.canvas import Canvas

from pragsum.documents import pdf

FONT, BOLD = "Helvetica", "Helvetica-Bold"

HARBOR = (
    "The harbor division handled more cargo than in any year since the company was founded, and "
    "its new cranes were delivered on time and within the budget that the board had set for them."
)
FERRIES = (
    "Our ferries carried fewer passengers over the winter, as storms closed the northern route for "
    "eleven days, but bookings for the summer season are well ahead of those of a year ago."
)
OUTLOOK = (
    "We expect demand to stay firm through the coming year, although fuel remains costly and the "
    "shortage of skilled engineers will go on limiting how quickly the repair yard can grow."
)
THANKS = (
    "Finally, I thank every colleague on land and at sea for the care with which they have served "
    "our customers, and our shareholders for their patience during the rebuilding of the quay."
)


def wrap(text, width, size=10, font=FONT):
    return simpleSplit(text, font, size, width)


class Drawing:
    def __init__(self, size=A4, **options):
        self._file = io.BytesIO()
        self.canvas = Canvas(self._file, pagesize=size, **options)
        self.width, self.height = size

    def text(self, x, y, text, size=10, font=FONT, turn=0, word_space=None):
        self.canvas.saveState()
        self.canvas.translate(x, self.height - y)
        self.canvas.rotate(turn)
        self.canvas.setFont(font, size)
        self.canvas.drawString(0, 0, text, wordSpace=word_space)
        self.canvas.restoreState()
        return x + self.canvas.stringWidth(text, font, size)

    def right(self, x, y, text, size=10, font=FONT):
        self.text(x - self.canvas.stringWidth(text, font, size), y, text, size, font)

    def lines(self, x, y, lines, size=10, font=FONT):
        """Gives the baseline for a paragraph below."""
        for line in lines:
            self.text(x, y, line, size, font)
            y += 1.25 * size
        return y + 0.8 * size

    def paragraphs(self, x, y, *texts, width=480, size=10, font=FONT):
        for text in texts:
            y = self.lines(x, y, wrap(text, width, size, font), size, font)
        return y

    def table(self, x, y, rows, edges, size=9, pitch=14):
        """Each row is a label and cells, which end at `edges`."""
        for label, *cells in rows:
            self.text(x, y, label, size)
            for edge, cell in zip(edges, cells, strict=False):
                self.right(edge, y, cell, size)
            y += pitch
        return y

    def picture(self, image):
        self.canvas.drawImage(ImageReader(image), 0, 0, self.width, self.height)

    def map_glyphs(self, codes):
        """Makes Helvetica say that the glyphs with these bytes are other characters."""
        pairs = " ".join(f"<{byte:02X}> <{code:04X}>" for byte, code in codes.items())
        character_map = pdfdoc.PDFStream(
            content="/CIDInit /ProcSet findresource begin 12 dict begin begincmap "
            "1 begincodespacerange <00> <FF> endcodespacerange "
            f"{len(codes)} beginbfchar {pairs} endbfchar endcmap end end"
        )
        names = {"Type": "Font", "Subtype": "Type1", "BaseFont": FONT}
        font = {key: pdfdoc.PDFName(name) for key, name in names.items()}
        font["Encoding"] = pdfdoc.PDFName("WinAnsiEncoding")
        font["ToUnicode"] = self.canvas._doc.Reference(character_map)
        self.canvas._doc.idToObject["F1"] = pdfdoc.PDFDictionary(font)

    def next_page(self):
        self.canvas.showPage()

    def data(self):
        if not self._file.tell():
            self.canvas.save()
        return self._file.getvalue()

    def read(self):
        return pdf.read(self.data())

    def texts(self):
        return [block.text for block in self.read().blocks]

    def kinds_and_texts(self):
        return [(block.kind, block.text) for block in self.read().blocks]

    def scanned(self):
        """The first page as an image."""
        return pdfium.PdfDocument(self.data())[0].render(200 / 72, grayscale=True).to_pil().copy()
