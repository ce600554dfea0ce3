"""The company and the year as XBRL facts give them."""

from collections import Counter

from pragsum.documents.model import Fact

# In the taxonomies of the SEC, of IFRS and of the UK.
_NAME_CONCEPTS = (
    "EntityRegistrantName",
    "NameOfReportingEntityOrOtherMeansOfIdentification",
    "EntityCurrentLegalOrRegisteredName",
)
_LONGEST_NAME = 100


def tagged_company(facts: tuple[Fact, ...]) -> str | None:
    for fact in facts:
        if isinstance(fact.value, str) and fact.concept.endswith(_NAME_CONCEPTS):
            # Filers tag the name where it stands in a sentence, with what follows it.
            name = fact.value.partition(" (")[0].strip(' ,;"“”«»')
            if 1 < len(name) <= _LONGEST_NAME:
                return name
    return None


def tagged_year(facts: tuple[Fact, ...]) -> int | None:
    """When the latest well-filled period ends. A few facts are about times after the year."""
    ends = Counter(
        int(fact.period_end[:4])
        for fact in facts
        if fact.period_start and fact.period_end and fact.period_end[:4].isdecimal()
    )
    most = max(ends.values(), default=0)
    return max((year for year, count in ends.items() if count > most / 3), default=None)
