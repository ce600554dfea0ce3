"""A made-up report, and the forms that plain text gives it."""

import textwrap

from pragsum.documents.text import plain

LETTER = [
    "I am pleased to report that Larkfield Mills has had its best year since the flood. Revenue "
    "rose by 12% to £48.3m, and every one of our four mills made a profit for the first time.",
    "The new mill at Upper Teign opened in March. It was built on time and within its budget, and "
    "Marta Oyelaran, who ran the project, now leads the division that it belongs to.",
    "The Board proposes a final dividend of 3.1p a share, which will be paid on 4 July to those "
    "who are on the register. We look to the coming year with confidence.",
]
_CROPS = ["barley", "oats", "rye", "spelt", "millet", "maize", "lentils", "flax", "peas", "hemp"]


def read(text):
    """Each block as (kind, text)."""
    return [(block.kind, block.text) for block in plain.read_text(text).blocks]


def texts(text):
    return [words for _, words in read(text)]


def wrapped(paragraph, width=60):
    return textwrap.fill(paragraph, width, break_on_hyphens=False, break_long_words=False)


def page_paragraphs(page):
    """Prose that no other page has."""
    crop, other = _CROPS[page % 10], _CROPS[(page + 3) % 10]
    return [
        f"Sales of {crop} were steady through the spring, and the mills that grind {crop} ran for "
        f"{page + 20} weeks without a pause for {other}.",
        f"Farmers who grow {other} brought us more than we had planned for, so we hired a barn for "
        f"{other} and filled it with {crop} in the autumn.",
    ]


def page_body(page):
    return "\n".join(wrapped(paragraph, 45 + page) for paragraph in page_paragraphs(page))
