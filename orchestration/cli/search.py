"""`pragsum search`."""

import shutil
import textwrap
from argparse import ArgumentParser, Namespace

from orchestration.cli.arguments import add_home, add_json
from orchestration.cli.output import print_json, say
from pragsum.questions.request import DEFAULT_COMPANIES, DEFAULT_LIMIT, MATCH_KINDS, SearchRequest
from pragsum.questions.results import Hit
from pragsum.rendering.printable import printable
from resources.operations.search import search_home

_WIDEST = 100
_MATCHES = {"phrase": "has the phrase", "words": "has every word", "meaning": "near in meaning"}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("query", nargs="+", metavar="TEXT", help="a question, a topic or a phrase")
    parser.add_argument(
        "--company", metavar="NAME", help="search only this company; a word of its name is enough"
    )
    parser.add_argument("--year", type=int, help="search only this fiscal year")
    parser.add_argument(
        "--language",
        type=str.lower,
        metavar="CODE",
        help="search only reports in this language, such as en or de",
    )
    parser.add_argument("--report", metavar="ID", help="search only this report")
    parser.add_argument("--per-company", action="store_true", help="give each company's best hit")
    parser.add_argument(
        "--limit",
        type=int,
        metavar="N",
        help=f"how many hits (default: {DEFAULT_LIMIT}, or {DEFAULT_COMPANIES} companies)",
    )
    parser.add_argument(
        "--by",
        choices=MATCH_KINDS,
        default="both",
        help="match by words, by meaning or by both (default: both)",
    )
    parser.add_argument("--full", action="store_true", help="print whole passages, not snippets")
    add_json(parser)
    add_home(parser)


def execute(arguments: Namespace) -> int:
    request = SearchRequest(
        " ".join(arguments.query),
        arguments.company,
        arguments.year,
        arguments.language,
        arguments.report,
        arguments.limit,
        arguments.by,
        arguments.per_company,
    )
    results = search_home(request, arguments.home)
    for note in results.notes:
        say(printable(note))
    for rank, hit in enumerate(results, start=1):
        if arguments.json:
            print_json({"rank": rank, **hit.to_dict()})
        else:
            print(_render(rank, hit, arguments.full))
    return 0


def _render(rank: int, hit: Hit, is_full: bool) -> str:
    about = " ".join(str(part) for part in (hit.company, hit.fiscal_year) if part)
    pages = f"page{'s' * (len(hit.pages) > 1)} {', '.join(map(str, hit.pages))}" * bool(hit.pages)
    source = " · ".join(filter(None, (hit.report_id, about, pages, hit.section)))
    match = "" if hit.answers else f" ({_MATCHES[hit.match]})"
    width = min(_WIDEST, shutil.get_terminal_size().columns)
    lines = [
        textwrap.fill(
            printable(line.expandtabs(2)), width, initial_indent="   ", subsequent_indent="   "
        )
        for line in (
            *(f"{answer.label}: {answer.written}" for answer in hit.answers),
            *(hit.text.splitlines() if is_full else [hit.snippet]),
        )
    ]
    return "\n".join([f"{rank}. {printable(source)}{match}", *lines, ""])
