"""PDF: words with their places become runs, lines in reading order, and then blocks."""

from pragsum.documents.model import Content
from pragsum.documents.pdf.blocks import build_blocks
from pragsum.documents.pdf.furniture import remove_furniture
from pragsum.documents.pdf.opening import open_page, open_pdf, read_bookmarks
from pragsum.documents.pdf.text_layer import read_text_layer


def read(data: bytes) -> Content:
    with open_pdf(data) as pdf:
        pages = []
        for number in range(1, len(pdf) + 1):
            with open_page(pdf, number) as page:
                pages.append(read_text_layer(page, number))
        bookmarks = read_bookmarks(pdf)
    furniture = remove_furniture(pages)
    return Content(build_blocks(pages, bookmarks), furniture=furniture)
