"""Judges a newly trained model against the one in use."""

from pragsum.documents.storage import StoredDocument
from pragsum.errors import PragsumError
from pragsum.profile import Profile
from pragsum.runtime.workers import map_here, map_isolated
from resources.learning.promotion import decide, summary_scores
from resources.learning.training import Examples, Models, Verdict
from resources.planning.pipeline import Pipeline
from resources.store import models, references, reports

# More would seldom change a verdict, and a transformer takes seconds for each.
_MOST_JUDGED = 500


def judge(
    pipeline: Pipeline, new: Models, in_use: Models, examples: Examples, is_first: bool
) -> Verdict:
    """Compares the models' summaries of the validation reports that neither has learned from."""
    database, home = pipeline.database, pipeline.home.root
    profiles = [Profile.of_models(home, pipeline.settings, ids) for ids in (new, in_use)]
    # Loaded before the workers are forked, so that a fault in a model fails the asset.
    method = "ranked" if "ranker" in new else "prototype"
    held = [profile.ranker if "ranker" in new else profile.embedder for profile in profiles]
    can_fork = all(getattr(model, "is_static", True) for model in held)

    def score(loaded: tuple[StoredDocument, list[str]]) -> list[float]:
        return summary_scores(method, profiles, loaded[0].restore(), loaded[1])

    candidates = [row.report_id for row in examples.validation]
    unseen = models.unseen(database, candidates, [*new.values(), *in_use.values()])[:_MOST_JUDGED]
    loaded = ((reports.document(database, r), references.as_given(database, r)) for r in unseen)
    pairs = []
    for _, scores in (map_isolated if can_fork else map_here)(score, loaded):
        if isinstance(scores, PragsumError):
            raise scores
        pairs.append(scores)
    return decide([pair[0] for pair in pairs], [pair[1] for pair in pairs], is_first=is_first)
