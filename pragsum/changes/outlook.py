"""Last year's outlook beside this year's result."""

from collections.abc import Iterator
from dataclasses import replace

from pragsum.changes.figures import figure_change
from pragsum.changes.model import Change
from pragsum.changes.report import Report
from pragsum.languages import language_data
from pragsum.text.folding import fold
from pragsum.text.patterns import Terms
from pragsum.topics.model import TopicPassage

_MOST_PASSAGES = 3
_HEADLINE = ("revenue", "net_profit")


def outlook_and_result(old: Report, new: Report) -> Iterator[Change]:
    """Each passage with the figures that it names. The first has the headline ones by default."""
    words = Terms(language_data(old.document.language, "changes")["figures"])
    passages = [passage for passage in old.brief.passages if passage.topic == "outlook"]
    named = {
        passage: [name for name in words.data if words[name].search(fold(passage.text))]
        for passage in passages
    }
    shown = 0
    for passage in sorted(passages, key=lambda passage: not named[passage]):
        change = _beside_figures(passage, named[passage], old, new)
        if not (change or shown):
            change = _beside_figures(passage, _HEADLINE, old, new) or _beside_words(passage, new)
        if change and shown < _MOST_PASSAGES:
            shown += 1
            yield replace(change, old_page=passage.page)


def _beside_figures(
    passage: TopicPassage, names: list[str] | tuple[str, ...], old: Report, new: Report
) -> Change | None:
    results = [change for name in names if (change := figure_change(name, old, new))][:2]
    if not results:
        return None
    statement = " ".join(result.statement for result in results)
    return Change(
        "outlook",
        f"{statement} Last year's outlook was:",
        passage.text,
        results[0].subject,
        new_page=results[0].new_page,
    )


def _beside_words(passage: TopicPassage, new: Report) -> Change | None:
    result = next((one for one in new.brief.passages if one.topic == "results"), None)
    if result is None:
        return None
    statement = f"This year's report says: “{result.text}” Last year's outlook was:"
    return Change("outlook", statement, passage.text, new_page=result.page)
