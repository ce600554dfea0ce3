"""The inline XBRL facts about the whole entity."""

import re
from collections.abc import Iterator
from itertools import islice
from math import inf, isfinite
from typing import NamedTuple

from pragsum.documents.cleaning import clean_text
from pragsum.documents.html.parsing import Element, text_of
from pragsum.documents.model import Fact
from pragsum.text.folding import LETTERS

_LONGEST_VALUE = 200
_MOST_ELEMENTS_IN_VALUE = 60
_NOT_A_DIGIT = re.compile(r"\D+")
_NOT_OF_COMMA_NUMBER = re.compile(r"[^\d,]")
_NOT_OF_DOT_NUMBER = re.compile(r"[^\d.]")
_PLAIN_NUMBER = re.compile(r"\d+(?:\.\d*)?|\.\d+")
_SCALE = re.compile(r"-?\d{1,2}")
_STANDARD_PREFIXES = re.compile(r"/(ifrs-full|us-gaap|dei)(?:/|$)")


class _Context(NamedTuple):
    start: str | None
    end: str
    # UK accounts mark the group's facts with a dimension, and leave the parent company's bare.
    is_marked_as_group: bool


def read_facts(roots: list[Element]) -> tuple[Fact, ...]:
    """Each fact about the whole entity once, in the order of the text, and as exact as it comes."""
    contexts: dict[str | None, _Context] = {}
    currencies: dict[str | None, str] = {}
    prefixes = [_inline_prefix(root) for root in roots]
    for root, prefix in zip(roots, prefixes, strict=True):
        for resources in root.iter(f"{prefix}resources"):
            _read_resources(resources, contexts, currencies)
    tagged = [
        found
        for root, prefix in zip(roots, prefixes, strict=True)
        for found in (_facts_in(root, prefix, contexts, currencies) if contexts else ())
    ]
    has_group = any(is_group and fact.currency for fact, is_group, _ in tagged)
    kept: dict[tuple[object, ...], tuple[Fact, float]] = {}
    for fact, is_group, decimals in tagged:
        # An amount has one value, however often the prose rounds it. Other facts may be lists.
        about = (fact.concept, fact.period_start, fact.period_end, fact.currency or fact.value)
        is_parents = has_group and fact.currency and not is_group
        if not is_parents and (about not in kept or decimals > kept[about][1]):
            kept[about] = fact, decimals
    return tuple(fact for fact, _ in kept.values())


def _facts_in(
    root: Element,
    prefix: str,
    contexts: dict[str | None, _Context],
    currencies: dict[str | None, str],
) -> Iterator[tuple[Fact, bool, float]]:
    """Each with whether it is marked as the group's, and the decimals to which it is exact."""
    names = _standard_names(root)
    labels: dict[Element, str | None] = {}
    numeric = f"{prefix}nonfraction"
    for element in root.iter(numeric, f"{prefix}nonnumeric"):
        if (context := contexts.get(element.get("contextref"))) is None:
            continue
        is_number = element.tag == numeric
        value = _number(element) if is_number else _words(element, f"{prefix}exclude")
        if value is not None:
            space, _, name = element.get("name", "").partition(":")
            concept = f"{names.get(space.lower(), space)}:{name}"
            currency = currencies.get(element.get("unitref"))
            label = _row_label(element, labels) if is_number else None
            decimals = element.get("decimals", "").strip()
            exactness = int(decimals) if _SCALE.fullmatch(decimals) else inf
            fact = Fact(concept, value, currency, context.start, context.end, label)
            yield fact, context.is_marked_as_group, exactness


def _inline_prefix(root: Element) -> str:
    """With its colon, or empty where the elements declare inline XBRL as their default."""
    declared = (name for name, uri in root.items() if uri.endswith("/inlineXBRL"))
    prefix = next(declared, "ix").removeprefix("xmlns").removeprefix(":") + ":"
    return (
        prefix
        if next(
            root.iter(f"{prefix}resources", f"{prefix}nonfraction", f"{prefix}nonnumeric"), None
        )
        is not None
        else ""
    )


def _standard_names(root: Element) -> dict[str, str]:
    """The usual prefix of each standard taxonomy, by the one that this filing chose."""
    matches = ((name, _STANDARD_PREFIXES.search(uri)) for name, uri in root.items())
    return {name.removeprefix("xmlns:"): match[1] for name, match in matches if match}


def _read_resources(
    resources: Element, contexts: dict[str | None, _Context], currencies: dict[str | None, str]
) -> None:
    for resource in resources:
        parts = [(_local_name(part), (part.text or "").strip()) for part in resource.iter()]
        if parts[0][0] == "context" and (context := _context(parts)):
            contexts[resource.get("id")] = context
        # Only the first measure counts, as in dollars a share.
        measure = next((text for name, text in parts if name == "measure"), "")
        if measure.lower().startswith("iso4217:"):
            currencies[resource.get("id")] = measure.partition(":")[2]


def _local_name(element: Element) -> str:
    return str(element.tag).rpartition(":")[2]


def _context(parts: list[tuple[str, str]]) -> _Context | None:
    """None for one about a part of the entity."""
    texts = dict(parts)
    members = [text.rpartition(":")[2] for name, text in parts if name.endswith("member")]
    is_group = members == ["Consolidated"]
    end = texts.get("enddate") or texts.get("instant")
    if not end or (("segment" in texts or "scenario" in texts) and not is_group):
        return None
    return _Context(texts.get("startdate", "")[:10] or None, end[:10], is_group)


def _number(element: Element) -> float | None:
    text = text_of(element)
    form = element.get("format", "").rpartition(":")[2].replace("-", "").lower()
    scale = element.get("scale", "0").strip()
    if form in ("fixedzero", "zerodash", "numdash"):
        return 0.0
    if not _SCALE.fullmatch(scale) or len(text) > _LONGEST_VALUE:
        return None
    text = text.strip()
    if form.startswith("numunitdecimal"):
        *whole, cents = [part for part in _NOT_A_DIGIT.split(text) if part] or [""]
        text = f"{''.join(whole)}.{cents:0>2}" if whole else cents
    elif form.startswith(("numcommadecimal", "numdotcomma", "numspacecomma")) or form == "numcomma":
        text = _NOT_OF_COMMA_NUMBER.sub("", text).replace(",", ".")
    elif form.startswith(("numdotdecimal", "numcommadot", "numspacedot")):
        text = _NOT_OF_DOT_NUMBER.sub("", text)
    if not _PLAIN_NUMBER.fullmatch(text):
        return None
    # Scaled as text, since 1.1 * 1000 is not 1100 in floating point.
    value = float(f"{text}e{scale}")
    if not isfinite(value):
        return None
    return -value if element.get("sign") == "-" and value else value


def _words(element: Element, excluded: str) -> str | None:
    """A short value as printed. A tagged section is given up on before it is read through."""
    if element.get("continuedat"):
        return None
    if (
        len(element)
        and next(islice(element.iter(), _MOST_ELEMENTS_IN_VALUE, None), None) is not None
    ):
        return None
    text = text_of(element)
    for part in element.iter(excluded):
        text = text.replace(text_of(part), "", 1)
    if len(text) > 5 * _LONGEST_VALUE:
        return None
    text = clean_text(text)
    return text if 0 < len(text) <= _LONGEST_VALUE else None


def _row_label(element: Element, known: dict[Element, str | None]) -> str | None:
    row = element.getparent()
    while row is not None and row.tag != "tr":
        row = row.getparent()
    if row is None:
        return None
    if row not in known:
        texts = (clean_text(text_of(cell)) for cell in row)
        first = next(filter(None, texts), "")
        known[row] = first if len(first) <= _LONGEST_VALUE and LETTERS.search(first) else None
    return known[row]
