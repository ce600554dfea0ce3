from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from pragsum.rendering.markdown import escape, to_markdown
from pragsum.rendering.terminal import to_terminal
from pragsum.summary import Figure, Passage, RedFlag, Summary

SUMMARY = Summary(
    "ranked",
    "en",
    "Acme plc",
    2024,
    (
        Passage(
            "Highlights\n• Sales up 18%\n– Debt halved",
            2,
            "Highlights",
            ("heading", "list_item", "list_item"),
        ),
        Passage("It was a hard year.", 4, "Chair's statement", ("paragraph",)),
        Passage("Outlook\nOrders are strong.", 5, "Chair's statement", ("heading", "paragraph")),
    ),
    {
        "revenue": Figure(48_300_000, 41_000_000, "GBP", 38, "Turnover"),
        "net_profit": Figure(-1_200_000, 300_000, "GBP", 38, "Loss for the year"),
        "eps": Figure(-0.0004, None, "GBP", 38, "Basic"),
        "dividend_per_share": None,
    },
    (RedFlag("going_concern", "A material uncertainty exists.", 31),),
)
MARKUP = ["<b>", "[a](b)", "![a](b)", "# ", "> ", "- ", "1. ", "*", "_", "`", "~~", "|", "\\"]
MARKUP += ["&amp;", "&#27;", "---", "===", "    ", "a", "\x1b[2J", "\u202e", "\r", "<http://a.b>"]
hostile = st.lists(st.sampled_from(MARKUP), min_size=1, max_size=6).map("".join)


def test_the_markdown_file_puts_warnings_and_figures_above_the_passages():
    assert (
        to_markdown(SUMMARY, "acme.pdf")
        == """\
# Acme plc, 2024

*17 words from acme.pdf, by ranked*

> **Doubt about going concern (page 31).** “A material uncertainty exists.”

| Key figure | This year | Prior year | Change | As printed |
| --- | --- | --- | --- | --- |
| Revenue | £48.3m | £41.0m | +18% | Turnover, page 38 |
| Net profit (loss) | -£1.20m | £300,000 | n/m | Loss for the year, page 38 |
| Earnings per share | -0.04p | not found |  | Basic, page 38 |
| Dividend per share | not found |  |  |  |

## Highlights (page 2)

- Sales up 18%
- Debt halved

## Chair's statement (page 4)

It was a hard year.

*Page 5*

### Outlook

Orders are strong.
"""
    )


@given(hostile)
def test_a_reports_text_stays_text_in_markdown(text):
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    opening, inline, _ = parser.parse(escape(f"{text}z"))
    assert opening.type == "paragraph_open"
    assert {child.type for child in inline.children} == {"text"}


@given(hostile)
def test_a_reports_text_sends_no_escapes_to_the_terminal(text):
    figures = {"revenue": Figure(1, None, text, None, text)}
    passages = (Passage(text, 1, text, ("paragraph",)),)
    summary = Summary(
        "lead", "en", text, None, passages, figures, (RedFlag("going_concern", text),)
    )
    assert to_terminal(summary, text).replace("\n", "").isprintable()
