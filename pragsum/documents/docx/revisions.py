"""Accepts a Word document's tracked changes."""

from pragsum.documents.docx.styles import local_name
from pragsum.documents.html.parsing import Element

_DELETIONS = ("{*}del", "{*}moveFrom")


def accept_revisions(root: Element) -> None:
    unended = []
    for deletion in list(root.iter(*_DELETIONS)):
        owners = [local_name(each) for each in deletion.iterancestors()][:3]
        if owners == ["rPr", "pPr", "p"]:
            unended.append(next(deletion.iterancestors("{*}p")))
        elif owners[:2] == ["trPr", "tr"]:
            next(deletion.iterancestors("{*}tr")).clear()
        else:
            deletion.clear()
    _join_paragraphs(unended)


def _join_paragraphs(unended: list[Element]) -> None:
    """A paragraph whose mark is deleted becomes the start of the next, and takes its style."""
    joined_to: dict[Element, Element] = {}
    for paragraph in reversed(unended):
        following = next(paragraph.itersiblings("{*}p", "{*}tbl", "{*}sdt"), None)
        if following is not None and local_name(following) == "p":
            last = joined_to[paragraph] = joined_to.get(following, following)
            last[:0] = [child for child in paragraph if local_name(child) != "pPr"]
