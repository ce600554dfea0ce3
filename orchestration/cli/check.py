"""`pragsum check`."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path
from textwrap import shorten

from orchestration.cli.arguments import add_home, add_json
from orchestration.cli.output import print_json, say
from pragsum.checking.files import check_draft, parse_draft, read_draft
from pragsum.checking.model import CheckedClaim, CheckedDraft
from pragsum.documents.decoding import decode_text
from pragsum.documents.model import Block
from pragsum.profile import Profile
from pragsum.rendering.outline import Part
from pragsum.rendering.printable import printable
from pragsum.rendering.terminal import parts_to_terminal

# In characters.
_LONGEST_QUOTATION = 400


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "draft", metavar="DRAFT", help="a text, Markdown or Word file, or - for standard input"
    )
    parser.add_argument(
        "--source", type=Path, required=True, metavar="REPORT", help="the report that it is about"
    )
    add_home(parser, "a home, for its `check.model` and its reading of the report")
    add_json(parser)


def execute(arguments: Namespace) -> int:
    profile = Profile.find(arguments.home)
    draft = _read(arguments.draft)
    claims = check_draft(draft, arguments.source, profile.settings.check.model, profile.home)
    if arguments.json:
        for claim in claims:
            print_json(claim.to_dict())
    else:
        print(parts_to_terminal(_parts(claims)), end="")
    say(*claims.notes)
    return int(any(claim.fault for claim in claims))


def _read(name: str) -> Sequence[Block]:
    if name == "-":
        return parse_draft(decode_text(sys.stdin.buffer.read()))
    return read_draft(Path(name))


def _parts(claims: CheckedDraft) -> Iterator[Part]:
    for claim in claims:
        yield Part("heading", printable(_verdict(claim)))
        yield Part("paragraph", printable(claim.text))
        if claim.support and claim.outcome != "passed":
            quotation = shorten(claim.support, _LONGEST_QUOTATION, placeholder=" …")
            yield Part("item", printable(f"Nearest in the report: {quotation}"))
    yield Part("section", claims.tally)


def _verdict(claim: CheckedClaim) -> str:
    page = f" (page {claim.page})" if claim.page else ""
    reason = f": {claim.fault or claim.note}" if claim.outcome != "passed" else ""
    return f"{claim.outcome.upper() if claim.fault else claim.outcome.title()}{page}{reason}"
