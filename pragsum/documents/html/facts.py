"""The inline XBRL facts about the whole entity."""

import re
from itertools import islice
from math import isfinite

from pragsum.documents.cleaning import clean_text
from pragsum.documents.html.parsing import Element, text_of
from pragsum.documents.model import Fact
from pragsum.text.folding import LETTERS

_Period = tuple[str | None, str]

_RESOURCE_PARTS = (
    "context", "segment", "scenario", "startdate", "enddate", "instant", "unit", "measure",
)  # fmt: skip
_LONGEST_VALUE = 200
_MOST_ELEMENTS_IN_VALUE = 60
_NOT_A_DIGIT = re.compile(r"\D+")
_NOT_OF_COMMA_NUMBER = re.compile(r"[^\d,]")
_NOT_OF_DOT_NUMBER = re.compile(r"[^\d.]")
_PLAIN_NUMBER = re.compile(r"\d+(?:\.\d*)?|\.\d+")
_SCALE = re.compile(r"-?\d{1,2}")
_STANDARD_PREFIXES = re.compile(r"/(ifrs-full|us-gaap|dei)(?:/|$)")


def read_facts(roots: list[Element]) -> tuple[Fact, ...]:
    """Each fact once, in the order of the text. A fact with a segment or scenario is left out."""
    periods: dict[str | None, _Period] = {}
    currencies: dict[str | None, str] = {}
    prefixes = [_inline_prefix(root) for root in roots]
    for root, prefix in zip(roots, prefixes, strict=True):
        for resources in root.iter(f"{prefix}:resources"):
            _read_resources(resources, periods, currencies)
    if not periods:
        return ()
    facts: list[Fact] = []
    for root, prefix in zip(roots, prefixes, strict=True):
        names = _standard_names(root)
        labels: dict[Element, str | None] = {}
        numeric = f"{prefix}:nonfraction"
        for element in root.iter(numeric, f"{prefix}:nonnumeric"):
            if (period := periods.get(element.get("contextref"))) is None:
                continue
            is_number = element.tag == numeric
            value = _number(element) if is_number else _words(element, f"{prefix}:exclude")
            if value is not None:
                space, _, name = element.get("name", "").partition(":")
                concept = f"{names.get(space.lower(), space)}:{name}"
                currency = currencies.get(element.get("unitref"))
                label = _row_label(element, labels) if is_number else None
                facts.append(Fact(concept, value, currency, *period, label))
    return tuple(dict.fromkeys(facts))


def _inline_prefix(root: Element) -> str:
    declared = (name for name, uri in root.items() if uri.endswith("/inlineXBRL"))
    return next(declared, "ix").removeprefix("xmlns:")


def _standard_names(root: Element) -> dict[str, str]:
    """The usual prefix of each standard taxonomy, by the one that this filing chose."""
    matches = ((name, _STANDARD_PREFIXES.search(uri)) for name, uri in root.items())
    return {name.removeprefix("xmlns:"): match[1] for name, match in matches if match}


def _read_resources(
    resources: Element, periods: dict[str | None, _Period], currencies: dict[str | None, str]
) -> None:
    tags = (str(element.tag) for element in resources)
    prefix = next((tag for tag in tags if tag.endswith("context")), "").removesuffix("context")
    name: str | None = None
    start: str | None = None
    for element in resources.iter([prefix + kind for kind in _RESOURCE_PARTS]):
        kind = str(element.tag).removeprefix(prefix)
        if kind in ("context", "unit"):
            name, start = element.get("id"), None
        elif kind in ("segment", "scenario"):
            periods.pop(name, None)
            name = None
        elif name is not None:
            text = (element.text or "").strip()
            if kind == "startdate":
                start = text[:10]
            elif kind != "measure":
                periods[name] = (start, text[:10])
            else:
                if text.lower().startswith("iso4217:"):
                    currencies[name] = text.partition(":")[2]
                name = None  # only the first measure counts, as in dollars a share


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
