"""Who audits the company, how many it employs, and the numbers under which it is registered."""

from pragsum.details.auditor import find_auditor
from pragsum.details.employees import find_employees
from pragsum.details.identifiers import find_identifiers
from pragsum.documents.model import Document
from pragsum.summary import Detail

__all__ = ["Detail", "find_details", "find_identifiers"]


def find_details(document: Document) -> dict[str, Detail | None]:
    """Each is None where the report doesn't give it beyond doubt."""
    return {"auditor": find_auditor(document), "employees": find_employees(document)}
