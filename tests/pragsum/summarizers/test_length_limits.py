from math import ceil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pragsum import summarize
from pragsum.documents.model import Block, Document
from pragsum.presets import load_preset
from pragsum.summarizers import METHODS
from pragsum.summarizers.length_limits import enforce_length
from pragsum.summary import Claim, Draft, Passage, join_passages
from pragsum.text.sentences import split_prose
from pragsum.text.words import count_words
from tests.support.prose import ARTICLE, passages_of, read, summary_of

PRESETS = ("report", "news", "abstract", "snippet", "study", "email")
PIECES = [
    *("the", "ferry", "Council", "river", "Mr.", "U.S.", "3.5", "Brücke", "γέφυρα", "and", "which"),
    *'.,;–()"«?…',
    *("1.", "end. The", "ends. then", "glued.Next", "said,", "yes!", "//ferry.example/a.b", "桥。"),
]
words = st.one_of(
    st.sampled_from(PIECES), st.text("aB.,é", min_size=1, max_size=4), st.just("w" * 170)
)
lines = st.builds(
    lambda some, times: " ".join(some * times),
    st.lists(words, min_size=1, max_size=25),
    st.sampled_from([1, 1, 1, 3, 12]),
)
kinds = st.sampled_from(["paragraph"] * 4 + ["heading", "list_item", "table_row"])
documents = st.builds(
    Document,
    st.lists(st.builds(Block, kinds, lines), min_size=1, max_size=8).map(tuple),
    st.sampled_from(["en", "de", "el", None]),
)


def assert_obeys(text, preset, document):
    size, source = count_words(text), count_words(document.text)
    fewest, most = {
        "report": (1, 1000),
        "news": (min(20, source), 90),
        "abstract": (min(115, source), 200),
        "snippet": (1, 80),
        "study": (ceil(source / 5), max(1, source // 2)),
        "email": (1, 80),
    }[preset]
    assert fewest <= size <= most
    assert preset != "snippet" or len(text) <= 160
    assert preset != "email" or len(split_prose(text, document.language)) <= 3


def held(text, preset, claims=()):
    document = read(ARTICLE)
    length = load_preset(preset).for_source(len(ARTICLE.split()), None).length
    return enforce_length(Draft((Passage(text),), claims), document, length)


@settings(max_examples=40)
@given(documents)
def test_every_method_that_quotes_obeys_every_preset_for_any_text(document):
    for preset in PRESETS[1:]:
        for method in METHODS.values():
            if method.needs not in ("llm", "transformer"):
                text = join_passages(passages_of(document, preset, method.name))
                assert_obeys(text, preset, document)


@settings(max_examples=100)
@given(documents, st.lists(lines, min_size=1, max_size=5))
def test_whatever_a_model_writes_is_held_to_every_preset(document, written):
    for preset in PRESETS:
        length = load_preset(preset).for_source(count_words(document.text), None).length
        draft = enforce_length(Draft(tuple(map(Passage, written))), document, length)
        assert_obeys(join_passages(draft.passages), preset, document)


def test_a_source_under_the_minimum_is_returned_whole_without_asking_a_model():
    text = "Ferry news\nThe ferry runs again. Tickets cost the same."
    assert (
        summary_of(text, "news", "abstractive") == summary_of(text, "abstract", "seq2seq") == text
    )


def test_a_long_draft_ends_on_a_sentence_and_loses_the_claims_that_were_cut():
    sentences = [f"Pier {name} is closed." for name in ("one", "two", "three", "four")]
    claims = (*(Claim(text, "passed") for text in sentences), Claim("It cost 9.", "dropped"))
    draft = held(" ".join(sentences), "email", claims)
    assert join_passages(draft.passages) == " ".join(sentences[:3])
    assert draft.claims == (*claims[:3], claims[4])


def test_a_short_draft_is_filled_from_the_source_and_one_that_fits_is_untouched():
    written = "Elderwick gets a bridge."
    first, second = held(written, "news").passages
    assert first.text == written
    assert ARTICLE.startswith(second.text)
    assert held(written, "snippet").passages == (Passage(written),)


START = "The harbor board voted on Monday to dredge the old channel before the herring season opens"
TAIL = (
    "the fishing fleet has had to wait outside for high water on most days of the last three years"
)


@pytest.mark.parametrize(
    ("sentence", "snippet"),
    [
        (f"{START}, because {TAIL}.", f"{START}."),
        (f"{START} in the spring, sources say of {TAIL}.", f"{START} in the spring…"),
        (
            f"{START} since {TAIL}.",
            f"{START} since the fishing fleet has had to wait outside for high water…",
        ),
        ("桥" * 200, "桥" * 159 + "…"),
    ],
)
def test_a_snippet_ends_on_a_clause_or_else_on_a_word_and_its_claim_with_it(sentence, snippet):
    draft = held(sentence, "snippet", (Claim(sentence, "passed"),))
    assert join_passages(draft.passages) == snippet
    assert draft.claims == (Claim(snippet, "passed"),)


UNSPACED = {
    "chinese": "本年度公司的营业收入稳步增长，渡轮运送的旅客人数创下新高。" * 300,
    "japanese": "当社のフェリーは今年も多くのお客様を運びました" * 300,
    "thai": "เรือข้ามฟากของบริษัทมีผู้โดยสารเพิ่มขึ้นในปีนี้" * 300,
    "one token": "TheFerryCarriedMorePeople" * 400,
}


@pytest.mark.parametrize("text", UNSPACED)
@pytest.mark.parametrize(
    ("method", "preset"),
    [*((None, preset) for preset in PRESETS), ("lead", "report"), ("prototype", "report")],
)
def test_text_without_spaces_is_held_to_the_word_limit(tmp_path, text, method, preset):
    (tmp_path / "a.txt").write_text(UNSPACED[text])
    words = 150 if preset == "abstract" else 60
    summary = summarize(tmp_path / "a.txt", method=method, preset=preset, words=words)
    assert 0 < summary.words <= words
    assert 20 < len(summary.text) <= words * (2 if text in ("chinese", "japanese") else 11)
