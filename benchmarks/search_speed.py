"""Search's speed at two sizes of a home: `python -m benchmarks.search_speed HOME LARGER`.

If LARGER is not there, it is made as a copy of HOME in which the rows that search reads are
multiplied. Each copy of a report has a company of its own, and its vectors are moved a little.
"""

import argparse
import random
import shutil
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple

import numpy as np
import psutil
from pgvector import HalfVector

from pragsum.profile import Profile
from pragsum.questions.request import SearchRequest
from pragsum.questions.terms import holds_phrase, words_of
from pragsum.rendering.terminal import table
from pragsum.settings import Settings, load_settings
from resources.home.layout import Home
from resources.operations.search import search_record
from resources.postgres.database import Database, open_database
from resources.store import page_search, reports, search
from resources.store.graphs import update_graphs
from resources.store.vectors import VectorTable

_ASKED = (
    "supply chain disruption; going concern doubt; chief executive resigns; pension deficit; "
    "goodwill impairment; cyber attack; bad weather hurt sales; Lieferkette; riesgo de liquidez; "
    "Which companies breached their banking covenants?; Who is opening new stores abroad?"
)
_TOPICS = _ASKED.split("; ")
_COMMON = ("the", "company", "year", "dividend", "financial statements", "of the group")
_COPIED = ("indexed_reports", "report_pages", "page_terms", "documents", "statements", "briefs")
_ITEMS = 15
_NOISE = 0.3


class Cost(NamedTuple):
    median_ms: int
    most_ms: int
    cpu_ms: int
    first_cpu_ms: int
    phrases_found: int


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", help="one with its own Postgres, which is not running")
    parser.add_argument("larger", type=Path)
    parser.add_argument("--times", type=int, default=10)
    parser.add_argument("--recall", action="store_true", help="checks the graphs by exact search")
    arguments = parser.parse_args()
    small, large = Home.find(arguments.home), Home(arguments.larger.resolve())
    settings = load_settings(small.root)
    if not large.root.exists():
        shutil.copytree(small.root, large.root, symlinks=True)
        with open_database(large, settings) as database:
            multiply(database, settings, arguments.times)
    with open_database(small, settings) as few, open_database(large, settings) as many:
        rows = []
        for database, home in ((few, small), (many, large)):
            search_record(
                database, home, settings, SearchRequest("the first search loads the model")
            )
        for kind, requests in _requests(few).items():
            before, after = measure(few, small, requests), measure(many, large, requests)
            pairs = [f"{one}, {other}" for one, other in zip(before, after, strict=True)]
            rows.append((kind, *pairs, after.cpu_ms / before.cpu_ms))
        header = (
            "queries",
            "median ms",
            "most ms",
            "CPU ms",
            "first time",
            "phrases found",
            "ratio",
        )
        print(table(header, rows))
        if arguments.recall:
            print(f"recall@10 of the larger home's graphs: {_recall(many, large, settings):.3f}")


def _requests(database: Database) -> dict[str, list[SearchRequest]]:
    chance = random.Random(0)
    known = [each for each in page_search.searchable(database).reports if each.company]
    chosen = chance.sample([each for each in known if each.fiscal_year], _ITEMS)
    texts = [reports.text(database, each.report_id).split() for each in chosen]
    starts = [chance.randrange(len(words)) for words in texts]
    return {
        "topics": [SearchRequest(text) for text in _TOPICS],
        "common words": [SearchRequest(text) for text in _COMMON],
        "topics in a year": [
            SearchRequest(text, year=each.fiscal_year)
            for text, each in zip(_TOPICS, chosen, strict=False)
        ],
        "a named company": [
            SearchRequest(f"What are the main risks of {each.company} in {each.fiscal_year}?")
            for each in chosen
        ],
        **{
            f"{count} words of a report": [
                SearchRequest(" ".join(words[start : start + count]))
                for words, start in zip(texts, starts, strict=True)
            ]
            for count in (4, 8)
        },
    }


def measure(database: Database, home: Home, requests: Sequence[SearchRequest]) -> Cost:
    """All are asked, and then all again. CPU time, here and in Postgres, holds under load."""
    settings = load_settings(home.root)
    server = psutil.Process(database.scalar("select pg_backend_pid()")).parent()
    processes = [psutil.Process(), *server.children()]

    def cpu_ms() -> float:
        alive = [each.cpu_times() for each in processes if each.is_running()]
        return 1000 * sum(each.user + each.system for each in alive) / len(requests)

    at_start, found, times = cpu_ms(), 0, []
    for request in requests:
        hits = search_record(database, home, settings, request)
        found += any(holds_phrase(words_of(hit.text), words_of(request.text)) for hit in hits)
    when_warm = cpu_ms()
    for request in requests:
        started = time.perf_counter()
        search_record(database, home, settings, request)
        times.append(round(1000 * (time.perf_counter() - started)))
    first, again = round(when_warm - at_start), round(cpu_ms() - when_warm)
    return Cost(round(median(times)), max(times), again, first, found)


def _recall(database: Database, home: Home, settings: Settings) -> float:
    """A chunk as near as the tenth of an exact search is right: equal chunks are common."""
    vectors, shares = _vectors(database), []
    profile = Profile.of_models(home.root, settings, {"embedder": vectors.embedder_id})
    for query in profile.embedder.embed_queries(_TOPICS):
        least = search.by_scan(vectors, query, 10, None)[-1].similarity
        nearest = search.by_meaning(vectors, query, 10, None)[:10]
        shares.append(fmean(chunk.similarity >= least for chunk in nearest))
    return fmean(shares)


def multiply(database: Database, settings: Settings, times: int) -> None:
    vectors, ids = _vectors(database), sorted(reports.ids(database))
    width = database.scalar(f"select vector_dims(embedding) from {vectors.name} limit 1")
    # Built once at the end, which is quicker than row by row.
    tiers = database.rows(
        "select indexname, indexdef from pg_indexes "
        "where schemaname = current_schema() and indexname ^@ 'page_keys_'"
    )
    database.execute(f"drop index {', '.join(name for name, _ in tiers)}")
    for copy in range(1, times):
        shift = np.random.default_rng(copy).normal(0, _NOISE / width**0.5, width)
        changed = {
            "report_id": f"report_id || ' {copy}'",
            "path": f"path || ' {copy}'",
            "entry_key": f"'{copy}'",
            "company": f"'Copy{copy}' || company",
            "draw": f"hashint4(draw + {copy}) & 2147483647",
            "embedding": f"l2_normalize(embedding + '{HalfVector(shift).to_text()}')",
            "indexed": "false",
        }
        for name in ("reports", *_COPIED, vectors.name):
            _copy_rows(database, name, changed, ids)
    for _, definition in tiers:
        database.execute(definition)
    update_graphs(vectors, settings.index)
    database.commit()
    # Otherwise Postgres would do this by itself, while searches are timed.
    database.driver.autocommit = True
    database.execute("vacuum (analyze, index_cleanup off)")
    database.commit()
    database.driver.autocommit = False


def _copy_rows(database: Database, name: str, changed: dict[str, str], ids: Sequence[str]) -> None:
    query = "select attname from pg_attribute where attrelid = to_regclass(:name) and attnum > 0"
    columns = database.column(f"{query} and not attisdropped order by attnum", name=name)
    values = ", ".join(changed.get(column, column) for column in columns)
    database.execute(
        f"insert into {name} select {values} from {name} where report_id = any(:ids)", ids=list(ids)
    )


def _vectors(database: Database) -> VectorTable:
    if not (vectors := VectorTable.in_service(database)):
        raise SystemExit("The home has no vectors. Run `pragsum run` first.")
    return vectors


if __name__ == "__main__":
    main()
