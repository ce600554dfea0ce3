"""Evidence pages among five hits, beside two peers: `python -m benchmarks.search HOME QUESTIONS`.

QUESTIONS is JSON Lines with `report` (a file in the home's inbox), `question` and `pages`. With
`any`, one of the pages is enough. A `kind` gets a row of its own. Search gets no filter. The peers
are told the report, and rank its pages.
"""

import argparse
import json
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from statistics import fmean

from pragsum.questions.request import SearchRequest
from pragsum.questions.terms import terms_of
from pragsum.rendering.terminal import table
from pragsum.retrieval.chunking import split_text
from pragsum.settings import load_settings
from pragsum.settings.learning import Search
from resources.home.layout import Home
from resources.operations.search import search_record
from resources.postgres.database import open_database

_HITS = 5
_MINILM = "sentence-transformers/all-MiniLM-L6-v2"
# From a question and a report's id to the first hits' pages. Another report's page is None.
Finder = Callable[[str, str], Sequence[int | None]]
Pages = Callable[[str], dict[int, str]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home")
    parser.add_argument("questions", type=Path)
    parser.add_argument("--minilm", action="store_true", help="embeds about 10 chunks a second")
    parser.add_argument("--reranker", help="a cross-encoder to try as well")
    arguments = parser.parse_args()
    questions = [json.loads(line) for line in arguments.questions.read_text("utf-8").splitlines()]
    home = Home.find(arguments.home)
    settings = load_settings(home.root)
    with open_database(home, settings) as database:

        def pages_of(report_id: str) -> dict[int, str]:
            query = "select page, text from report_pages where report_id = :id"
            return dict(database.rows(query, id=report_id))

        def searching(reranker: str = "", by: str = "both") -> Finder:
            own = settings.model_copy(update={"search": Search(reranker=reranker)})
            return lambda text, report_id: [
                page if hit.report_id == report_id else None
                for hit in search_record(
                    database, home, own, SearchRequest(text, limit=_HITS, by=by)
                )
                for page in hit.pages or [None]
            ]

        finders = {"search": searching(), "by meaning": searching(by="meaning")}
        finders["BM25, told the report"] = _bm25(pages_of)
        if arguments.minilm:
            finders["all-MiniLM-L6-v2, told the report"] = _minilm(pages_of)
        if arguments.reranker:
            finders["search, reranked"] = searching(arguments.reranker)
        rows = [(name, *row) for name, find in finders.items() for row in _score(find, questions)]
    print(table(("", "kind", "questions", "evidence among five", "evidence first"), rows))


def _score(find: Finder, questions: Sequence[dict]) -> list[tuple[str, int, float, float]]:
    by_kind = defaultdict(list)
    for each in questions:
        found = find(each["question"], Path(each["report"]).stem)
        share = fmean(page in found for page in each["pages"])
        scores = share > 0 if each.get("any") else share, bool(found) and found[0] in each["pages"]
        for kind in dict.fromkeys(["all", each.get("kind", "all")]):
            by_kind[kind].append(scores)
    return [(kind, len(own), *map(fmean, zip(*own, strict=True))) for kind, own in by_kind.items()]


def _bm25(pages_of: Pages) -> Finder:
    """Over stems, with the usual constants."""

    def find(text: str, report_id: str) -> list[int]:
        pages = {n: Counter(terms_of(t, "en").tolist()) for n, t in pages_of(report_id).items()}
        usual = fmean(counts.total() for counts in pages.values())
        scores: dict[int, float] = defaultdict(float)
        for term in set(terms_of(text, "en").tolist()):
            holding = {page: counts for page, counts in pages.items() if term in counts}
            rarity = math.log1p((len(pages) - len(holding) + 0.5) / (len(holding) + 0.5))
            for page, counts in holding.items():
                damping = 1.2 * (0.25 + 0.75 * counts.total() / usual)
                scores[page] += rarity * counts[term] / (counts[term] + damping)
        return sorted(scores, key=lambda page: -scores[page])[:_HITS]

    return find


def _minilm(pages_of: Pages) -> Finder:
    """A page is as near as its nearest chunk."""
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(_MINILM)

    @cache
    def embedded(report_id: str) -> tuple:
        pages = pages_of(report_id)
        chunks = [(n, text[a:b]) for n, text in pages.items() for a, b in split_text(text)]
        return [page for page, _ in chunks], model.encode([text for _, text in chunks])

    def find(text: str, report_id: str) -> list[int]:
        pages, vectors = embedded(report_id)
        order = (-vectors @ model.encode(text)).argsort()
        return list(dict.fromkeys(pages[at] for at in order))[:_HITS]

    return find


if __name__ == "__main__":
    main()
