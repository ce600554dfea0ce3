"""The `chunks` and `labelled_chunks` assets."""

from functools import partial

from assets import previews
from assets.definition import asset
from assets.intake.references import REFERENCES
from assets.intake.reports import REPORT_TEXT
from assets.step import Metadata, Step
from pragsum.corpus.rules import why_not_learn
from resources.planning.tasks import Task
from resources.store import chunks as store
from resources.store import references, reports

CHUNK_SETTINGS = ("chunks.size", "chunks.minimum")
CHUNKS = Task("chunks", "1", settings=CHUNK_SETTINGS, rows=(REPORT_TEXT,))
LABELLED_CHUNKS = Task(
    "labelled_chunks",
    "1",
    settings=("labels.training_threshold", "labels.judging_threshold"),
    rows=(CHUNKS, REFERENCES),
)


def _split(step: Step) -> None:
    from pragsum.retrieval.chunking import split_text

    database, settings = step.database, step.settings.chunks
    step.update_reports(
        partial(reports.text, database),
        partial(split_text, size=settings.size, minimum=settings.minimum),
        partial(store.save, database),
        in_workers=False,
    )


@asset(CHUNKS, kinds={"python", "postgres"}, in_batches=_split)
def chunks(step: Step) -> Metadata:
    """Each report split recursively into chunks of about 1,024 characters, kept as offsets."""
    database = step.database
    totals = store.totals(database)
    first = store.texts(database, totals.report_id)[:3] if totals.chunks else []
    return {
        "dagster/row_count": totals.chunks,
        "preview": previews.linked_table(
            step, "preview", ("report", "chunk"), ((totals.report_id, t) for t in first)
        ),
    }


def _label(step: Step) -> None:
    from pragsum.retrieval.labelling import overlap_ratios

    database, settings = step.database, step.settings.labels
    training, judging = settings.training_threshold, settings.judging_threshold

    def load(report_id: str) -> tuple[list[str], list[str]]:
        texts = references.cleaned(database, report_id)
        return store.texts(database, report_id) if texts else [], texts

    def label(loaded: tuple[list[str], list[str]]) -> list[tuple[int, float, bool, bool]]:
        ratios = enumerate(overlap_ratios(*loaded, min(training, judging)))
        return [(at, ratio, ratio >= training, ratio >= judging) for at, ratio in ratios if ratio]

    step.update_reports(load, label, partial(store.save_labels, database))


@asset(LABELLED_CHUNKS, kinds={"python", "postgres"}, in_batches=_label)
def labelled_chunks(step: Step) -> Metadata:
    """Which chunks a reference summary quotes.

    A chunk is relevant where its longest common substring with any reference is at least 0.5 of its
    length, for training, or 0.35, for judging retrieval.
    """
    database = step.database
    totals = store.label_totals(database)
    counts = [row.relevant for row in references.examples(database) if row.split == "train"]
    return {
        "relevant_for_training": totals.for_training,
        "relevant_for_judging": totals.for_judging,
        "reports_with_a_relevant_chunk": totals.reports,
        "fit_for_training": why_not_learn(counts) or "Yes",
    }
