"""The `briefs` asset."""

from functools import partial

from assets import previews
from assets.definition import asset
from assets.intake.outlines import OUTLINES
from assets.intake.reports import REPORTS
from assets.step import Metadata, Step
from assets.summaries.key_figures import KEY_FIGURES
from assets.summaries.statements import STATEMENTS
from assets.summaries.topic_finder import topic_finder_input
from pragsum.documents.listing import TOPICS_FOLDER
from resources.planning.home_state import HomeState
from resources.planning.tasks import Task
from resources.store import task_names
from resources.support.hashing import hash_value


def _own_topics(state: HomeState) -> dict[str, object]:
    # Most homes have none, and `status` starts sooner without their reader.
    if not (state.home.root / TOPICS_FOLDER).is_dir():
        return {"the topics": None}
    from pragsum.briefs.own_topics import read_topics

    topics = read_topics(state.home.root)
    return {"the topics": hash_value(repr(topics)) if topics else None}


BRIEFS = Task(
    task_names.BRIEFS,
    "1",
    rows=(REPORTS, OUTLINES, STATEMENTS, KEY_FIGURES),
    more_inputs=lambda state: topic_finder_input() | _own_topics(state),
)


def _make_all(step: Step) -> None:
    from pragsum.briefs.making import load_models, make_brief
    from pragsum.briefs.own_topics import read_topics
    from pragsum.profile import Profile
    from resources.store import analyses
    from resources.store import briefs as store

    def load_before_forking() -> bool:
        load_models()
        return True

    topics = read_topics(step.pipeline.home.root)
    step.update_reports(
        partial(analyses.load_if_report, step.database, BRIEFS.row_inputs),
        lambda stored: (
            make_brief(stored.restore(), Profile(), own_topics=topics) if stored else None
        ),
        partial(store.save, step.database),
        version_of=lambda brief: hash_value(repr(brief)),
        in_workers=load_before_forking,
    )


@asset(BRIEFS, kinds={"python", "postgres"}, priority=1, in_batches=_make_all)
def briefs(step: Step) -> Metadata:
    """Each report's one-page brief: its details, warnings and figures, and its words on each topic.

    The topics are the business, results, outlook, liquidity, risks, and any in `topics/`.
    """
    from resources.store.briefs import reports_by_topic

    covered = reports_by_topic(step.database).items()
    return {"topics": previews.table(("topic", "briefs"), covered)}
