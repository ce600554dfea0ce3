"""Whether a newly trained model takes the place of the one in use."""

from collections.abc import Sequence
from statistics import fmean

from pragsum import metrics
from pragsum.documents.model import Document
from pragsum.errors import UnreadableError
from pragsum.metrics.statistics import ALPHA, randomization_test
from pragsum.profile import Profile
from pragsum.summarizers import METHODS
from resources.learning.training import Verdict

FEWEST_REPORTS = 20


def summary_scores(
    method: str, profiles: Sequence[Profile], document: Document, references: Sequence[str]
) -> list[float]:
    """The ROUGE-2 of the report's summary by each profile; 0 where one gives none."""
    scorer = metrics.Scorer(references, language=document.language, metrics=["fns_rouge2"])

    def score(profile: Profile) -> float:
        try:
            draft = METHODS[method](document, profile, profile.settings.summaries.words)
        except UnreadableError:
            return 0.0
        text = "\n\n".join(passage.text for passage in draft.passages)
        return scorer.values(text).get("fns_rouge2", 0.0)

    return list(map(score, profiles))


def decide(new: Sequence[float], in_use: Sequence[float], *, is_first: bool) -> Verdict:
    """Compares the two models' scores on the same validation reports.

    A home's first training can't wait for 20 of them, as a small home never has so many. With
    fewer, it takes the starting model's place unless it scores lower on those that there are.
    """
    count = len(new)
    if not count:
        ruling = "a first training is kept" if is_first else f"promotion needs {FEWEST_REPORTS}"
        return Verdict(is_first, f"There is no validation report to judge it on, and {ruling}.")
    ours, theirs, p_value = fmean(new), fmean(in_use), randomization_test(new, in_use).p_value
    if count >= FEWEST_REPORTS:
        is_promoted = ours > theirs and p_value < ALPHA
        ruling = f"{'a' if is_promoted else 'no'} significant gain (p = {p_value:.2g})"
    elif is_first:
        is_promoted = ours >= theirs
        ruling = f"a first training that is {'no ' * is_promoted}worse"
    else:
        is_promoted, ruling = False, f"promotion needs {FEWEST_REPORTS} of them"
    reason = (
        f"ROUGE-2 is {ours:.4f} against {theirs:.4f} for the model in use, on {count:,} "
        f"validation report{'s' * (count != 1)}: {ruling}."
    )
    return Verdict(is_promoted, reason, count, ours, theirs, p_value)
