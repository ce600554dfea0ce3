"""SummQQ: an LLM rates a summary's language on five qualities, without sight of its source."""

from functools import partial
from statistics import fmean

from pragsum.llm.client import Llm, open_llm
from pragsum.llm.messages import Answer, UnusableReplyError
from pragsum.llm.runs import current_run
from pragsum.metrics.model import Context, Measure, Score, Text
from pragsum.metrics.registry import FAMILIES
from pragsum.metrics.summqq_prompts import load_question
from pragsum.metrics.summqq_replies import first_token_score, weighted_score, written_score

_TOP_TOKENS = 20
_ANSWER_TOKENS = 16
_REASONING_TOKENS = 500
# A reply with no score counts if scores had this much of its first token's probability.
_LEAST_MASS = 0.01
_NO_SCORE = "no score from 1 to 5"


def prepare(context: Context) -> Measure:
    llm = open_llm(context.profile)

    def measure(summary: Text) -> list[Score]:
        return [
            _rate(llm, metric.name, summary.text)
            if metric.name in context.wanted
            else Score(None, "it was not asked for")
            for metric in FAMILIES["summqq"].metrics
        ]

    return measure


def _rate(llm: Llm, metric: str, summary: str) -> Score:
    settings, (prompt, quality) = llm.profile.settings.judge, load_question(metric, llm.profile)
    reasons_first = settings.style.endswith("-cot")
    read = partial(written_score, reasons_first=reasons_first)
    implied = partial(_implied_score, reasons_first=reasons_first)
    ask = partial(
        llm.ask,
        prompt.render(
            summary=summary.strip(),
            quality=quality.name,
            definition=quality.definition,
            examples=quality.examples,
        ),
        purpose="judge",
        max_tokens=_REASONING_TOKENS if reasons_first else _ANSWER_TOKENS,
        allow_cut_off=not reasons_first,
        placeholder="" if reasons_first else "3",
    )
    judge = f"{llm.endpoint.label}; {settings.style}"
    try:
        [answer] = ask(
            top_logprobs=_TOP_TOKENS,
            check=lambda each: None if read(each) or implied(each) else _NO_SCORE,
        ).answers
        if current_run().estimate is not None:
            return Score(None, "this is a dry run")
        if value := weighted_score(answer, reasons_first=reasons_first):
            return Score(value, note=f"{judge}; probability-weighted")
        if not read(answer) and (found := implied(answer)):
            how = (
                f"no score written, so probability-weighted over {found[1]:.0%} of the first token"
            )
            return Score(found[0], note=f"{judge}; {how}")
        answers = ask(
            samples=settings.samples,
            temperature=1.0,
            check=lambda each: None if read(each) else _NO_SCORE,
        ).answers
    except UnusableReplyError as error:
        return Score(None, str(error), judge)
    values = list(filter(None, map(read, answers)))
    basis = f"the mean of {len(values)} replies" if len(values) > 1 else "one reply"
    return Score(fmean(values), note=f"{judge}; sampled, {basis}")


def _implied_score(answer: Answer, *, reasons_first: bool) -> tuple[float, float] | None:
    found = None if reasons_first else first_token_score(answer)
    return found if found and found[1] >= _LEAST_MASS else None
