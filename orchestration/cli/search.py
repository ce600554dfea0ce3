"""`pragsum search`."""

import shutil
import textwrap
from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from orchestration.cli.arguments import add_home, add_json
from orchestration.cli.output import print_json, say
from pragsum.errors import UsageError
from pragsum.rendering.printable import printable
from pragsum.retrieval.words import words_of
from pragsum.settings import load_settings
from resources.home.setup import existing_home
from resources.operations.search import Corpus, Filters, Hit
from resources.postgres.database import open_database

_MOST_RESULTS = 1000
_MOST_WORDS = 500
_WIDEST = 100
_MATCHES = {"phrase": "has the phrase", "words": "has every word", "meaning": "near in meaning"}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("query", nargs="+", metavar="TEXT", help="a topic, a name or a phrase")
    parser.add_argument("--company", metavar="NAME", help="its name, or whole words of its name")
    parser.add_argument("--year", type=int, help="the fiscal year")
    parser.add_argument("--language", type=str.lower, metavar="CODE", help="such as en or de")
    parser.add_argument(
        "--limit", type=int, default=10, metavar="N", help="how many passages (default: 10)"
    )
    parser.add_argument(
        "--by",
        choices=("both", "meaning", "words"),
        default="both",
        help="what to match (default: the exact words first, then the meaning)",
    )
    add_json(parser)
    add_home(parser)


def execute(arguments: Namespace) -> int:
    text = " ".join(arguments.query)
    if text.encode(errors="replace").decode() != text:
        raise UsageError("The query is not in the terminal's encoding. Set the terminal to UTF-8.")
    if not 1 <= len(words_of(text)) <= _MOST_WORDS:
        raise UsageError(f"Search for 1 to {_MOST_WORDS} words, not {len(words_of(text)):,}.")
    if not 1 <= arguments.limit <= _MOST_RESULTS:
        raise UsageError(f"--limit should be from 1 to {_MOST_RESULTS}, not {arguments.limit}.")
    home = existing_home(arguments.home)
    settings = load_settings(home.root)
    with open_database(home, settings) as database:
        corpus = Corpus.open(home, settings, database)
        ids = corpus.matching(Filters(arguments.company, arguments.year, arguments.language))
        hits = corpus.search(text, arguments.limit, ids, arguments.by)
    for rank, hit in enumerate(hits, start=1):
        if arguments.json:
            print_json({"rank": rank, **asdict(hit)})
        else:
            print(_render(rank, hit))
    if ids == []:
        say(
            "No report passes the filters. To see what there is: "
            'pragsum sql "select company, fiscal_year, language from reports"'
        )
    elif not hits:
        say("No passage was found.")
    return 0


def _render(rank: int, hit: Hit) -> str:
    about = " ".join(str(part) for part in (hit.company, hit.fiscal_year) if part)
    pages = f"page{'s' * (len(hit.pages) > 1)} {', '.join(map(str, hit.pages))}" * bool(hit.pages)
    source = " · ".join(filter(None, (hit.report_id, about, pages, hit.section)))
    width = min(_WIDEST, shutil.get_terminal_size().columns)
    lines = [
        textwrap.fill(
            printable(line.expandtabs(2)), width, initial_indent="   ", subsequent_indent="   "
        )
        for line in hit.text.splitlines()
    ]
    return "\n".join([f"{rank}. {printable(source)} ({_MATCHES[hit.match]})", *lines, ""])
