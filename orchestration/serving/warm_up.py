"""Imported by the process from which `serve` forks each run, to do what all runs would repeat.

Nothing here may start a thread, or leave a connection open.
"""

import gc
from contextlib import suppress
from importlib import import_module

from orchestration.definitions import defs
from pragsum.corpus.sample import SAMPLE_PDFS
from pragsum.errors import PragsumError
from resources.home.model_files import starter_version

# The assets import these only once they have work.
_MODULES = (
    "pragsum.api",
    "pragsum.briefs.formats",
    "pragsum.changes.finding",
    "pragsum.companies.identifying",
    "pragsum.corpus_statistics",
    "resources.evaluation.scoring",
    "resources.store.analyses",
    "resources.warehouse.building",
    "sqlalchemy.dialects.postgresql.psycopg",
    "tqdm",
)


def _rehearse() -> None:
    """One small report loads the models, and compiles the patterns that most reports need."""
    from pragsum.briefs.making import make_brief
    from pragsum.documents.reading import read_document
    from pragsum.profile import Profile
    from pragsum.questions.indexing import ReportIndex
    from pragsum.summarizers import METHODS

    document, profile = read_document(max(SAMPLE_PDFS.glob("*.pdf"))), Profile()
    make_brief(document, profile)
    METHODS["ranked"](document, profile)
    ReportIndex.of(document)


defs.get_repository_def().get_all_jobs()
for module in _MODULES:
    import_module(module)
for kind in ("embedder", "ranker"):
    starter_version(kind)
# A run names any fault itself.
with suppress(PragsumError, OSError):
    _rehearse()
# All this lasts, and the collector would only copy its pages into each run.
gc.freeze()
gc.set_threshold(50_000, 20, 100)
