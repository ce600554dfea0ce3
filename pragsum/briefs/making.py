"""From a document to its brief."""

from collections.abc import Sequence

from pragsum.briefs.model import DEFAULT_WORDS, Brief, check_words
from pragsum.briefs.own_topics import OwnTopic, read_topics
from pragsum.details import find_details
from pragsum.documents.model import Document
from pragsum.profile import Profile
from pragsum.rendering.figures import figure_notes, moves_note
from pragsum.summarizers.findings import find_findings, with_ocr_warning
from pragsum.topics.model import TOPICS
from pragsum.topics.network import load_network
from pragsum.topics.passages import find_passages
from pragsum.topics.reading import Reading, starter_reader


def load_models() -> None:
    load_network()
    starter_reader()


def make_brief(
    document: Document,
    profile: Profile,
    words: int = DEFAULT_WORDS,
    own_topics: Sequence[OwnTopic] | None = None,
) -> Brief:
    """A caller with many reports can pass `own_topics`. By default, they are read from the home."""
    check_words(words)
    own = read_topics(profile.home) if own_topics is None else own_topics
    reading = Reading.whole(document)
    statements = reading.statements
    assert statements
    examples = {topic.name: topic.examples for topic in own}
    passages, crowded_out = find_passages(reading, words, examples)
    details = find_details(document)
    cited = [*passages, *statements.figures.values(), *details.values()]
    warnings = with_ocr_warning(
        find_findings(document).warnings, document.ocr_pages, {one.page for one in cited if one}
    )
    return Brief(
        document.language,
        document.company,
        document.fiscal_year,
        document.period_end,
        passages,
        statements.figures,
        statements.missing,
        details,
        warnings,
        (*TOPICS, *examples),
        crowded_out,
        (*moves_note(statements), *figure_notes(statements)),
    )
