"""What a summary's text shows by itself: its length, its ending and its repetitions."""

from pragsum.metrics.model import Context, Measure, Score, Text
from pragsum.text.lists import ANY_LIST_MARK
from pragsum.text.sentence_rules import sentence_rules
from pragsum.text.sentences import CLOSERS


def prepare(context: Context) -> Measure:
    return _measure


def _measure(summary: Text) -> list[float | Score]:
    counts = len(summary.text.split()), len(summary.sentences)
    if not (words := summary.words):
        return [*counts, *2 * [Score(None, "the summary has no words")]]
    runs = list(zip(words, words[1:], words[2:], strict=False))
    return [*counts, _is_truncated(summary), 1 - len(set(runs)) / len(runs) if runs else 0.0]


def _is_truncated(summary: Text) -> bool:
    rules = sentence_rules(summary.language)
    ending = summary.text.rstrip().rstrip(f"{CLOSERS}*_ \u00a0\u202f")
    if ending.endswith(("…", "...", ",", ":")):
        return True
    if ending.endswith((*rules.ends, "。", "！", "？")):
        return False
    # A list item or a table's row needs no stop.
    last_line = ending.rpartition("\n")[2]
    is_item = bool(ANY_LIST_MARK.match(last_line)) or "\t" in last_line.strip()
    return not is_item or summary.words[-1] in rules.connectives
