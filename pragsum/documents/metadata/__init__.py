"""The company and the fiscal year, from a report's content alone."""

from pragsum.documents.model import Content


def identify(content: Content, language: str | None) -> tuple[str | None, int | None]:
    facts = {fact.concept: str(fact.value) for fact in content.facts}
    year = facts.get("dei:DocumentFiscalYearFocus", "")
    return facts.get("dei:EntityRegistrantName"), int(year) if year.isdecimal() else None
