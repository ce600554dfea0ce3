"""The numbers under which a report's own company is registered."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Literal

from pragsum.documents.model import Document
from pragsum.documents.search import SearchableDocument, searchable
from pragsum.languages import language_data
from pragsum.outline import outline_of
from pragsum.text.folding import fold
from pragsum.text.patterns import Terms

Scheme = Literal["lei", "cik", "sec_file_number", "tax_number", "registration_number"]

_SCHEMES_OF_CONCEPTS: dict[str, Scheme] = {
    "LegalEntityIdentifier": "lei",
    "EntityCentralIndexKey": "cik",
    "EntityFileNumber": "sec_file_number",
    "EntityTaxIdentificationNumber": "tax_number",
    "UKCompaniesHouseRegisteredNumber": "registration_number",
}
_PRINTED: tuple[Scheme, ...] = ("lei", "tax_number", "registration_number")
_ON_A_FORMS_COVER: dict[Scheme, re.Pattern[str]] = {
    "sec_file_number": re.compile(r"(?<![\d-])(?:0{0,2}[01]|333)-\d{3,6}(?![\d-])"),
    "tax_number": re.compile(r"(?<![\d-])\d\d-\d{7}(?![\d-])"),
}
# In characters.
_COVER, _BEFORE, _AFTER = 2500, 150, 110
# A number on the cover, or beside the company's name, counts more than a subsidiary's would.
_PROMINENT = 3


def find_identifiers(document: Document) -> dict[Scheme, str]:
    """Each in one form, however it is printed. A doubtful one is left out."""
    report = searchable(document)
    found = {scheme: number for scheme in _PRINTED if (number := _printed(report, scheme))}
    found |= dict(_on_a_forms_cover(report))
    for fact in reversed(document.facts):
        if scheme := _SCHEMES_OF_CONCEPTS.get(fact.concept.rpartition(":")[2]):
            found[scheme] = str(fact.value)
    return {scheme: _normalized(number, scheme) for scheme, number in found.items()}


def _on_a_forms_cover(report: SearchableDocument) -> Iterator[tuple[Scheme, str]]:
    """Of joint registrants, the first."""
    for start in report.find(["securities and exchange commission"]):
        cover = report.text[start : start + _COVER]
        if report.holds(["washington"], start, start + _COVER) and report.holds(
            ["employer", "exact name"], start, start + _COVER
        ):
            for scheme, pattern in _ON_A_FORMS_COVER.items():
                if number := pattern.search(cover):
                    yield scheme, number[0]
            return


def _printed(report: SearchableDocument, scheme: Scheme) -> str | None:
    document, outline = report.document, outline_of(report.document)
    words = Terms(language_data(document.language, "details")[scheme])
    own_name = fold(document.company or "\0")
    votes: Counter[str] = Counter()
    for offset in report.find(words.data["needles"]):
        following = fold(report.around(offset, 0, _AFTER))
        number = words["label_and_number"].match(following)
        if not number or outline.part_at(report.block_at(offset)) in ("audit_report", "appended"):
            continue
        digits = _normalized(next(filter(None, number.groups())), scheme)
        if scheme != "lei" or _has_valid_check_digits(digits):
            is_prominent = offset < _COVER or own_name in fold(report.around(offset, _BEFORE, 0))
            votes[digits] += _PROMINENT if is_prominent else 1
    (best, most), (_, second) = [*votes.most_common(2), ("", 0), ("", 0)][:2]
    return best if most > 2 * second else None


def _has_valid_check_digits(lei: str) -> bool:
    return int("".join(str(int(character, 36)) for character in lei)) % 97 == 1


def _normalized(number: str, scheme: Scheme) -> str:
    if scheme == "sec_file_number":
        return "-".join(part.lstrip("0") or "0" for part in number.split("-"))
    plain = re.sub(r"[\W_]", "", number).upper()
    return plain.lstrip("0") if scheme in ("cik", "registration_number") else plain
