"""Page furniture: running headers and footers, and page numbers.

Each format finds it by what it knows of its pages: `pdf.furniture` by positions, `html.furniture`
by page breaks, and `text.furniture`, which has neither, by phrases that recur. They share this.
"""

import re
from collections import Counter

from pragsum.documents.cleaning import clean_text

_PAGE_NUMBER = re.compile(
    r"[-–—|\[ ]{0,2}(?:[A-Za-z] ?[-–.] ?)?(?:\d{1,4}|[ivx]{1,5})(?: ?/ ?\d+)?[-–—|\] ]{0,2}"
)


def is_page_number(text: str) -> bool:
    """As "12", "– iv –", "F-3" and "3 / 40" are. Four digits alone are a year."""
    return _PAGE_NUMBER.fullmatch(text) is not None and not (len(text) == 4 and text.isdigit())


def most_repeated_first(dropped: Counter[str]) -> tuple[str, ...]:
    """The dropped texts as `Content.furniture` holds them: clean, and without page numbers."""
    texts = (clean_text(text) for text, _ in dropped.most_common())
    return tuple(dict.fromkeys(text for text in texts if text and not is_page_number(text)))
