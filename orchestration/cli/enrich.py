"""`pragsum enrich`."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from pathlib import Path

from tqdm import tqdm

from orchestration.cli.arguments import add_home, add_json
from orchestration.cli.output import print_json, say
from orchestration.cli.sentences import add_file, read_sentences
from pragsum.enrichment.enriching import enrich
from pragsum.enrichment.retrieval import Knowledge
from pragsum.enrichment.terms import home_terms
from pragsum.profile import Profile
from pragsum.rendering.printable import printable
from pragsum.runtime.paths import expand_user


def add_arguments(parser: ArgumentParser) -> None:
    add_file(parser)
    parser.add_argument(
        "--knowledge",
        type=expand_user,
        metavar="DIR",
        help="your own glossaries and documents, which come before the shipped glossary",
    )
    add_home(parser, "use this home's knowledge, as of its last run, and its settings")
    add_json(parser)


def execute(arguments: Namespace) -> int:
    profile = Profile.find(arguments.home)
    sentences = read_sentences(arguments)
    if sentences is None:
        return 1
    knowledge, faults = _in_folder(arguments.knowledge, profile)
    for name, fault in faults.items():
        say(f"{arguments.knowledge / name}: {fault}")
    with ExitStack() as stack:
        knowledge += _in_home(profile, stack)
        rows = enrich(sentences, knowledge, profile)
        is_quiet = sys.stdout.isatty() or None
        for row in tqdm(rows, total=len(sentences), delay=2, disable=is_quiet, leave=False):
            if arguments.json:
                print_json(row.to_dict())
            else:
                print(printable(row.enriched + (f"  ({row.source})" if row.source else "")))
    return int(bool(faults))


def _in_folder(folder: Path | None, profile: Profile) -> tuple[list[Knowledge], dict[str, str]]:
    if folder is None:
        return [], {}
    from pragsum.enrichment.folder_index import open_folder

    return open_folder(folder, profile)


def _in_home(profile: Profile, stack: ExitStack) -> list[Knowledge]:
    """Postgres is started only for a home that has knowledge."""
    if profile.home is None or not home_terms(profile.home).rows:
        return []
    from resources.home.layout import Home
    from resources.learning.knowledge_base import home_knowledge
    from resources.postgres.database import open_database

    database = stack.enter_context(open_database(Home(profile.home), profile.settings))
    return home_knowledge(database, profile)
