import pytest
from hypothesis import given
from hypothesis import strategies as st

from pragsum.documents.model import Block, Document
from pragsum.questions.indexing import ReportIndex, keys_of, phrase_keys
from pragsum.questions.pages import split_pages
from pragsum.questions.terms import phrase_of
from pragsum.questions.tickers import find_ticker
from tests.pragsum.documents.fiction import report


@given(st.lists(st.tuples(st.integers(1, 900), st.booleans()), max_size=12), st.booleans())
def test_pages_hold_all_of_the_text_in_order(sizes, has_pages):
    blocks, page = [], 1
    for words, turns in sizes:
        page_turns = ((len("Sales ") * (words // 2), page + 1),) if turns and has_pages else ()
        text = " ".join(["Sales"] * words)
        blocks.append(Block("paragraph", text, page if has_pages else None, page_turns))
        page += turns
    document = Document(tuple(blocks), "en")
    pages = split_pages(document)
    assert " ".join(page.text for page in pages).split() == document.text.split()
    assert all(document.text.startswith(page.text + page.run_on, page.start) for page in pages)
    if has_pages:
        assert len({page.number for page in pages}) == len(pages)
    else:
        assert all(len(page.text) < 3_400 for page in pages)


@given(
    st.lists(st.lists(st.sampled_from(["of", "the", "sales", "rose", "12"]), min_size=1)), st.data()
)
def test_a_page_has_the_keys_of_each_of_its_phrases(pages, data):
    blocks = [Block("paragraph", " ".join(words), at + 1) for at, words in enumerate(pages)]
    index = ReportIndex.of(Document(tuple(blocks), "en"))
    for words, indexed in zip(pages, index.words, strict=True):
        keys = memoryview(indexed.keys).cast("i").tolist()
        part = words[data.draw(st.integers(0, len(words))) :][: data.draw(st.integers(1, 9))]
        assert len(set(keys)) == len(keys)
        assert set(phrase_keys(phrase_of(part, "en"), "en")) <= set(keys)
        about = keys_of(phrase_of(["sales"], "en"), "en", prominent=True)
        assert set(about) <= set(keys) or words.count("sales") < 3


@pytest.mark.parametrize(
    ("text", "ticker"),
    [
        ("Our shares trade under the symbol “TRNW.”", "TRNW"),
        ("The ticker symbol for our common stock is TW.", "TW"),
        ("Tarnwick Timber (ASX: TWT) saws timber.", "TWT"),
        ("Class | Trading Symbol(s) | Exchange\nCommon Stock | TRNW | Nasdaq", "TRNW"),
        ("Trading Symbol: LSE:TWT", "TWT"),
        ("Class | Trading Symbol | Exchange\nStock | T | NYSE\nNotes | T26 | NYSE", "T"),
        ("The oak is a symbol of our strength in the UK.", None),
    ],
)
def test_the_ticker_is_read_where_a_cue_announces_it(text, ticker):
    assert find_ticker(report(text)) == ticker
