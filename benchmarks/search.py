"""Search's recall and speed, and what exact words add: `python -m benchmarks.search HOME`."""

import argparse
import random
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from statistics import fmean, median

from pragsum.rendering.terminal import table
from pragsum.retrieval.words import holds_phrase, words_of
from pragsum.settings import load_settings
from resources.home.layout import Home
from resources.operations.search import Corpus, Filters
from resources.postgres.database import open_database
from resources.store import chunks
from resources.store import search as store
from resources.store.search import FoundChunk, SearchableReport

_K = 10
_ASKED = (
    "supply chain disruption; going concern doubt; dividend increased; chief executive resigns; "
    "pension deficit; currency headwinds; acquisition of a competitor; goodwill impairment; "
    "carbon emissions reduced; cyber attack; new store openings; drilling results; rights issue; "
    "breach of banking covenants; clinical trial; redundancies and restructuring; order book; "
    "share buyback; litigation; bad weather hurt sales; Lieferkette; riesgo de liquidez; "
    "employee safety; rising raw material prices; outlook for next year"
)
_TOPICS = _ASKED.split("; ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home")
    parser.add_argument("--items", type=int, default=50, help="known items of each kind")
    arguments = parser.parse_args()
    home, chance = Home.find(arguments.home), random.Random(0)
    settings = load_settings(home.root)
    with open_database(home, settings) as database:
        corpus = Corpus.open(home, settings, database)
        reports = sorted(store.searchable(database))
        items = list(_known_items(corpus, reports, arguments.items, chance))
        queries = [*_TOPICS, *(text for kind, text in items if kind == "a phrase of 4 words")]
        header = ("filter", "queries", "recall@10", "short", "ms", "ms by a scan")
        print(table(header, list(_recall(corpus, reports, queries, chance))), end="\n\n")
        header = ("known item", "queries", "found by meaning", "fused", "ms by meaning", "ms fused")
        print(table(header, list(_finding(corpus, items))))


def _timed(call: Callable[[], Sequence[FoundChunk]]) -> tuple[Sequence[FoundChunk], float]:
    started = time.perf_counter()
    return call(), 1000 * (time.perf_counter() - started)


def _recall(
    corpus: Corpus,
    reports: Sequence[SearchableReport],
    queries: Sequence[str],
    chance: random.Random,
) -> Iterator[tuple[object, ...]]:
    """A chunk as near as the tenth of an exact search is right: equal chunks are common."""
    ids = [row.report_id for row in reports]
    filters: dict[str, Callable[[SearchableReport], list[str] | None]] = {
        "none": lambda _: None,
        "a language": lambda row: corpus.matching(Filters(language=row.language)),
        "a year": lambda row: corpus.matching(Filters(year=row.fiscal_year)),
        "a company": lambda row: corpus.matching(Filters(company=row.company)),
        "a third of the reports": lambda _: chance.sample(ids, len(ids) // 3 + 1),
    }
    for name, choose in filters.items():
        recalls, short, ours, theirs = [], 0, [], []
        for query in corpus.profile.embedder.embed_queries(queries):
            asked = corpus.table, query, _K, choose(chance.choice(reports))
            found, our_ms = _timed(partial(store.by_meaning, *asked))
            exact, their_ms = _timed(partial(store.by_scan, *asked))
            recalls.append(sum(r.similarity >= exact[-1].similarity for r in found) / len(exact))
            short += len(found) < len(exact)
            ours.append(our_ms)
            theirs.append(their_ms)
        yield name, len(queries), fmean(recalls), short, round(median(ours)), round(median(theirs))


def _known_items(
    corpus: Corpus, reports: Sequence[SearchableReport], count: int, chance: random.Random
) -> Iterator[tuple[str, str]]:
    """Each is a kind and a query, taken from a report at random."""
    for report in chance.sample(reports, min(count, len(reports))):
        texts = chunks.texts(corpus.table.database, report.report_id)
        words = chance.choice([text for text in texts if len(text.split()) > 20] or texts).split()
        for length in (4, 8):
            first = chance.randrange(max(1, len(words) - length))
            phrase = " ".join(words[first : first + length])
            yield f"a phrase of {length} words", phrase
        whole = " ".join(texts).split()
        seen = Counter(word.lower() for word in whole)
        once = [w for w in whole if w.istitle() and w.isalpha() and seen[w.lower()] == 1]
        if once:
            yield "a capitalized word used once", chance.choice(once)


def _finding(corpus: Corpus, items: Sequence[tuple[str, str]]) -> Iterator[tuple[object, ...]]:
    """An item is found if one of the ten passages holds it, in whichever report."""
    for kind in dict.fromkeys(kind for kind, _ in items):
        queries = [text for each, text in items if each == kind and words_of(text)]
        shares, times = [], []
        for by in ("meaning", "both"):
            results = [_timed(partial(corpus.search, text, _K, None, by)) for text in queries]
            shares.append(
                fmean(
                    any(holds_phrase(words_of(hit.text), words_of(text)) for hit in hits)
                    for text, (hits, _) in zip(queries, results, strict=True)
                )
            )
            times.append(round(median(ms for _, ms in results)))
        yield kind, len(queries), *shares, *times


if __name__ == "__main__":
    main()
