"""The firm that audited the accounts, by where the names of firms stand."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from pragsum.details.firm_names import firm_pattern, name_and_network
from pragsum.documents.model import Document
from pragsum.documents.paragraphs import on_one_line
from pragsum.documents.search import SearchableDocument, searchable
from pragsum.languages import language_data
from pragsum.outline import outline_of
from pragsum.summary import Detail
from pragsum.text.folding import fold

# What a name counts beside the word "auditor" and in a signature. Mentions are capped, as a
# report may have much to say about next year's auditor.
_MENTION, _SIGNATURE, _MOST_FOR_MENTIONS = 1, 4, 8
_IN_AUDIT_REPORT, _WELL_KNOWN = 3, 2
_ENOUGH_SCORE = 4
# In characters.
_REACH, _BESIDE, _LONGEST_QUOTE = 130, 45, 200


class _Mention(NamedTuple):
    start: int
    name: str
    # The same for all of a firm's names.
    key: str
    is_well_known: bool
    weight: int


def find_auditor(document: Document) -> Detail | None:
    report = searchable(document)
    firms: dict[str, list[_Mention]] = defaultdict(list)
    for mention in _mentions(report):
        firms[mention.key].append(mention)
    # Of two that signed, the first audited this year and the second the years before.
    signers = [one for firm in firms.values() for one in firm if one.weight > _SIGNATURE]
    first = min(signers).key if signers else None
    scores = {key: _score(firm) * (1.5 if key == first else 1) for key, firm in firms.items()}
    best = max(scores, key=scores.__getitem__, default=None)
    if best is None or scores[best] < _ENOUGH_SCORE:
        return None
    cited = _best_spelled(firms[best])
    around = on_one_line(report.blocks[report.block_at(cited.start)].text)
    text = around if len(around) <= _LONGEST_QUOTE and cited.name in around else cited.name
    return Detail(cited.name, report.page_at(cited.start), text)


def _score(mentions: list[_Mention]) -> int:
    signed = sum(one.weight for one in mentions if one.weight >= _SIGNATURE)
    mentioned = min(_MOST_FOR_MENTIONS, sum(one.weight for one in mentions) - signed)
    return (signed + mentioned) * (_WELL_KNOWN if mentions[0].is_well_known else 1)


def _best_spelled(mentions: list[_Mention]) -> _Mention:
    """The full name, "Ernst & Young LLP" and not "EY", where it counts most."""
    votes: Counter[str] = Counter()
    for one in mentions:
        is_shouted = one.name.isupper() and len(one.name) > 9
        votes[one.name] += one.weight * min(len(one.name), 40) ** 2 // (9 if is_shouted else 1)
    return max(mentions, key=lambda one: (votes[one.name], one.weight, -one.start))


def _mentions(report: SearchableDocument) -> Iterator[_Mention]:
    words = language_data(report.document.language, "details")["auditor"]
    outline = outline_of(report.document)
    weights = dict.fromkeys(report.find(words["needles"]), _MENTION)
    weights |= dict.fromkeys(report.find(words["signatures"]), _SIGNATURE)
    for offset, weight in weights.items():
        part = outline.part_at(report.block_at(offset))
        if part != "appended" and (firm := _nearest_firm(report, offset)):
            is_signed = weight == _SIGNATURE and _distance(firm, offset) < _BESIDE
            place = _IN_AUDIT_REPORT if part == "audit_report" else 1
            name, known = name_and_network(firm, report.document.language)
            key = known or fold(name).split()[0].rstrip(",")
            counted = (_SIGNATURE if is_signed else _MENTION) * place
            yield _Mention(firm.start(), name, key, known is not None, counted)


def _nearest_firm(report: SearchableDocument, offset: int) -> re.Match[str] | None:
    pattern = firm_pattern(report.document.language)
    firms = pattern.finditer(report.text, max(0, offset - _REACH), offset + 2 * _REACH)
    near = (firm for firm in firms if _distance(firm, offset) < _REACH - _BESIDE)
    return min(near, key=lambda firm: _distance(firm, offset), default=None)


def _distance(firm: re.Match[str], offset: int) -> int:
    return max(firm.start() - offset, offset - firm.end(), 0)
