"""The `knowledge` and `propositions` assets."""

from collections import Counter
from pathlib import PurePosixPath

from assets import previews
from assets.intake import read_by_path
from assets.stage import Metadata, Stage, stage_asset
from pragsum.enrichment.entries import Entry
from pragsum.enrichment.terms import HOME_FILE, TermIndex
from pragsum.enrichment.versions import glossary_version
from pragsum.runtime.atomic import write_text
from resources.store import files
from resources.store import knowledge as store
from resources.store.vectors import check_dimensions
from resources.support.hashing import hash_value

_ENTRIES_AT_ONCE = 200


@stage_asset(kinds={"python", "postgres"})
def knowledge(stage: Stage) -> Metadata:
    """The definitions and passages in the knowledge folder, which come before the shipped glossary.

    A file that leaves the folder takes its entries with it.
    """
    stage.note_reasons()
    survey = stage.planner.survey("knowledge")
    for path, _, found in read_by_path(stage, survey, _parse):
        if found is not None:
            stage.rows_changed += store.save_entries(stage.database, path, found)
    stage.rows_changed += files.withdraw_missing(stage.database, "knowledge", "knowledge")
    entries = store.entries(stage.database)
    terms = TermIndex.of(entries.values()).to_json()
    write_text(stage.pipeline.home.root / HOME_FILE, terms)
    stage.record_whole(hash_value([glossary_version(), terms]))
    by_file = Counter(entry.source for entry in entries.values())
    return {
        "dagster/row_count": len(entries),
        "folder": str(survey.root),
        "files": previews.table(("file", "entries"), by_file.items()),
    }


def _parse(data: bytes, path: str) -> list[Entry]:
    from pragsum.enrichment.reading import is_knowledge, parse_knowledge

    return parse_knowledge(data, PurePosixPath(path).suffix) if is_knowledge(path) else []


@stage_asset(kinds={"python", "postgres"})
def propositions(stage: Stage) -> Metadata:
    """Short statements from the knowledge, each with its vector in pgvector, under HNSW.

    Only new entries are split and embedded, unless the embedder or the splitter has changed.
    """
    from pragsum.enrichment.propositions import propositions_of
    from pragsum.enrichment.similarity import similarity_of
    from resources.learning.knowledge_base import propositions_for

    stage.note_reasons()
    profile = stage.pipeline.profile()
    table = propositions_for(stage.database, profile)
    stage.rows_changed += table.drop_others()
    pending = list(store.entries(stage.database, unsplit=True).items())
    if table.count() < len(pending):
        # A build is quicker than so many insertions, and clears what a replaced file left.
        table.drop_index()
    for first in range(0, len(pending), _ENTRIES_AT_ONCE):
        batch = dict(pending[first : first + _ENTRIES_AT_ONCE])
        similarity = similarity_of(profile)
        check_dimensions(similarity.embedder.dimensions, "enrichment.embedder")
        texts = propositions_of(list(batch.values()), profile)
        vectors = similarity.embed([text for each in texts for text in each])
        stage.rows_changed += table.save(dict(zip(batch, texts, strict=True)), vectors)
        stage.database.commit()
    table.ensure_index()
    stage.record_whole()
    return {"dagster/row_count": table.count(), "entries_split": len(pending)}
