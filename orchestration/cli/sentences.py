"""The file of sentences that `enrich` and `sentiment` take."""

import sys
from argparse import ArgumentParser, Namespace

from orchestration.cli.output import print_json, say
from pragsum.documents.reading import load_bytes
from pragsum.enrichment.sentence_files import parse_sentences
from pragsum.errors import UnreadableError
from pragsum.runtime.paths import expand_user


def add_file(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file",
        type=expand_user,
        metavar="FILE",
        help="a text or a report, a CSV, TSV or JSON Lines file with a column `sentence`, "
        "or - for standard input",
    )


def read_sentences(arguments: Namespace) -> list[str] | None:
    """None for a file that can't be read, which has then been reported."""
    path = arguments.file
    try:
        data = sys.stdin.buffer.read() if str(path) == "-" else load_bytes(path)
        return parse_sentences(data, path.suffix)
    except UnreadableError as error:
        say(f"{path}: {error}")
        if arguments.json:
            print_json({"file": str(path), "error": str(error)})
        return None
