"""Search's speed in a home, and at ten times its size: `python -m benchmarks.search_speed HOME`.

The larger home is a temporary copy, in which the rows that search reads are multiplied. Each copy
of a report belongs to a company of its own, and has its vectors moved a little.
"""

import argparse
import random
import shutil
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory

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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", help="one with its own Postgres, which is not running")
    parser.add_argument("--times", type=int, default=10)
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        source = Home.find(arguments.home).root
        home = Home(shutil.copytree(source, Path(folder) / "home", symlinks=True))
        settings = load_settings(home.root)
        with open_database(home, settings) as database:
            requests = _requests(database)
            small = list(measure(database, home, settings, requests))
            multiply(database, settings, arguments.times)
            large = list(measure(database, home, settings, requests))
    header = ("queries", "size", "median ms", "most ms", "mean CPU ms", "phrase found")
    sizes = {"1x": small, f"{arguments.times}x": large}
    rows = [
        (kind, size, *own[at]) for at, kind in enumerate(requests) for size, own in sizes.items()
    ]
    print(table(header, rows))


def _requests(database: Database) -> dict[str, list[SearchRequest]]:
    chance = random.Random(0)
    known = [each for each, _ in page_search.searchable(database) if each.company]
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


def measure(
    database: Database, home: Home, settings: Settings, requests: dict[str, list[SearchRequest]]
) -> Iterator[tuple[int, int, int, float]]:
    """A row for each kind. CPU time, here and in Postgres, holds on a busy machine too."""
    backend = psutil.Process(database.scalar("select pg_backend_pid()"))

    def cpu_seconds() -> float:
        return time.process_time() + backend.cpu_times().user + backend.cpu_times().system

    for own in requests.values():
        times, found, cpu = [], [], 0.0
        for request in own:
            hits = search_record(database, home, settings, request)
            found.append(any(holds_phrase(words_of(h.text), words_of(request.text)) for h in hits))
            started, cpu_before = time.perf_counter(), cpu_seconds()
            search_record(database, home, settings, request)
            times.append(round(1000 * (time.perf_counter() - started)))
            cpu += cpu_seconds() - cpu_before
        yield round(median(times)), max(times), round(1000 * cpu / len(own)), fmean(found)
    print(f"recall@10 of the graphs: {_recall(database, home, settings):.3f}")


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
    database.execute("drop index page_terms_keys_idx")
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
    database.execute("create index on page_terms using gin (keys)")
    update_graphs(vectors, settings.index)
    database.execute("analyze")
    database.commit()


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
