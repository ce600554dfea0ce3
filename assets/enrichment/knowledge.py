"""The `knowledge` and `propositions` assets."""

from collections import Counter
from pathlib import PurePosixPath

from assets import previews
from assets.definition import asset
from assets.folder_reading import read_by_path
from assets.step import Metadata, Step
from pragsum.enrichment import versions
from pragsum.enrichment.entries import Entry
from pragsum.enrichment.terms import HOME_FILE, TermIndex
from pragsum.profile import Profile
from pragsum.runtime.atomic import write_text
from resources.planning.tasks import Task
from resources.store import files
from resources.store import knowledge as store
from resources.store.lineage import WHOLE_HOME
from resources.store.vectors import check_dimensions
from resources.support.hashing import hash_value

_ENTRIES_AT_ONCE = 200

KNOWLEDGE = Task(
    "knowledge",
    "2",
    folder="knowledge",
    suffixes=versions.KNOWLEDGE_SUFFIXES,
    more_inputs=lambda _: {"the glossary": versions.glossary_version()},
    find_lost=lambda state: [] if (state.home.root / HOME_FILE).exists() else [WHOLE_HOME],
)
PROPOSITIONS = Task(
    "propositions",
    "1",
    home_results=(KNOWLEDGE,),
    more_inputs=lambda state: versions.indexing_inputs(
        Profile(home=state.home.root, given_settings=state.settings)
    ),
)


@asset(KNOWLEDGE, kinds={"python", "postgres"})
def knowledge(step: Step) -> Metadata:
    """The definitions and passages in the knowledge folder, which come before the shipped glossary.

    A file that leaves the folder takes its entries with it.
    """
    step.note_reasons()
    survey = step.planner.survey("knowledge")
    for path, _, found in read_by_path(step, survey, _parse):
        if found is not None:
            step.rows_changed += store.save_entries(step.database, path, found)
    step.rows_changed += files.delete_missing(step.database, "knowledge", "knowledge")
    entries = store.entries(step.database)
    terms = TermIndex.of(entries.values()).to_json()
    write_text(step.pipeline.home.root / HOME_FILE, terms)
    step.record_for_home(hash_value([versions.glossary_version(), terms]))
    by_file = Counter(entry.source for entry in entries.values())
    return {
        "dagster/row_count": len(entries),
        "folder": str(survey.root),
        "files": previews.table(("file", "entries"), by_file.items()),
    }


def _parse(data: bytes, path: str) -> list[Entry]:
    from pragsum.enrichment.reading import is_knowledge, parse_knowledge

    return parse_knowledge(data, PurePosixPath(path).suffix) if is_knowledge(path) else []


@asset(PROPOSITIONS, kinds={"python", "postgres"})
def propositions(step: Step) -> Metadata:
    """Short statements from the knowledge, each with its vector in pgvector, under HNSW.

    Only new entries are split and embedded, unless the embedder or the splitter has changed.
    """
    from pragsum.enrichment.propositions import propositions_of
    from pragsum.enrichment.similarity import similarity_of
    from resources.learning.knowledge_base import propositions_for

    step.note_reasons()
    profile = step.pipeline.profile()
    table = propositions_for(step.database, profile)
    step.rows_changed += table.drop_others()
    pending = list(store.entries(step.database, unsplit=True).items())
    if table.count() < len(pending):
        # A build is quicker than so many insertions, and clears what a replaced file left.
        table.drop_index()
    for first in range(0, len(pending), _ENTRIES_AT_ONCE):
        batch = dict(pending[first : first + _ENTRIES_AT_ONCE])
        similarity = similarity_of(profile)
        check_dimensions(similarity.embedder.dimensions, "enrichment.embedder")
        texts = propositions_of(list(batch.values()), profile)
        vectors = similarity.embed([text for each in texts for text in each])
        step.rows_changed += table.save(dict(zip(batch, texts, strict=True)), vectors)
        step.database.commit()
    table.ensure_index()
    step.record_for_home()
    return {"dagster/row_count": table.count(), "entries_split": len(pending)}
