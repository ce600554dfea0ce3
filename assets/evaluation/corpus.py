"""The `corpus_statistics` asset."""

from functools import partial

from assets import previews
from assets.definition import asset
from assets.intake.references import REFERENCES
from assets.intake.reports import REPORTS
from assets.step import Metadata, Step
from resources.planning.tasks import Task
from resources.support.hashing import hash_value

MEASURES = Task(
    "corpus_statistics/measures",
    "1",
    settings=("summaries.presets",),
    rows=(REPORTS, REFERENCES),
    more_inputs=lambda state: {"corpus.measure_reports": state.settings.corpus.reads_reports},
)
FILTERS = Task(
    "corpus_statistics/filters",
    "1",
    all_rows=(MEASURES,),
    more_inputs=lambda state: {
        f"corpus.{key}": value for key, value in state.settings.corpus.model_dump().items()
    },
)


_COLUMNS = ("preset", "language", "kept", "excluded", "words", "reference words", "compression")


def _measure_all(step: Step) -> None:
    from pragsum.corpus_statistics import PairStatistics
    from resources.evaluation.corpus import load_pair, measure
    from resources.store import corpus as store

    database, reads_reports = step.database, step.settings.corpus.reads_reports

    def save(report_id: str, statistics: PairStatistics | None) -> int:
        if statistics is None:
            return store.delete(database, report_id)
        return store.save(database, report_id, statistics)

    load = partial(load_pair, database, with_text=reads_reports)
    step.update_reports(load, measure, save, task=MEASURES, in_workers=reads_reports)


@asset(MEASURES, FILTERS, kinds={"python", "postgres"}, in_batches=_measure_all)
def corpus_statistics(step: Step) -> Metadata:
    """The lengths of each report and its references, and how far those quote it.

    The filters in the settings' `corpus` keep unfit pairs off the leaderboard.
    """
    from resources.evaluation.corpus import excluded_reports
    from resources.store import corpus as store

    if step.stale(FILTERS):
        excluded = excluded_reports(step.database, step.settings)
        step.rows_changed += store.exclude(step.database, excluded)
        step.record_for_home(hash_value(excluded), task=FILTERS)
    return {"means": previews.table(_COLUMNS, store.means(step.database))}
