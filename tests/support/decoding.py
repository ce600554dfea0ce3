from pragsum.documents import html
from pragsum.documents.decoding import decode_text


def read_html(data):
    return html.read_text(decode_text(data))
