"""A user's own topics: a file of example sentences for each, in a home's `topics/`."""

import re
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

from pragsum.documents.decoding import WESTERN_CODE_PAGES, decode_text
from pragsum.documents.listing import TOPICS_FOLDER
from pragsum.documents.reading import load_bytes
from pragsum.errors import UnreadableError, UsageError
from pragsum.text.folding import LETTERS
from pragsum.text.sentences import sentences_of
from pragsum.topics.model import TOPICS

_MOST_TOPICS = 20
_MOST_BYTES = 100_000
_WORD_PROCESSORS = (".doc", ".docx", ".odt", ".pages", ".rtf")
# Windows hides the ending, so a user who types it gets two.
_ENDINGS = re.compile(r"(?:\.txt)+$", re.IGNORECASE)
# A line that starts in lower case goes on with the one before.
_WRAPPED = re.compile(r"(?<=[^\n.!?])\n(?=[a-zß-ÿα-ω])")


@dataclass(frozen=True, slots=True)
class OwnTopic:
    name: str
    examples: tuple[str, ...]


def read_topics(home: Path | None) -> tuple[OwnTopic, ...]:
    """In the order of their names. A file that can't be used is an error that names it."""
    if home is None or not (folder := home / TOPICS_FOLDER).is_dir():
        return ()
    topics: dict[str, OwnTopic] = {}
    for path in _topic_files(folder):
        name = normalize("NFC", _ENDINGS.sub("", path.name)).strip()
        try:
            if name.casefold() in (*TOPICS, *topics):
                raise UnreadableError(f"a brief has a topic {name} already; rename the file")
            topics[name.casefold()] = OwnTopic(name, _read_examples(path))
        except UnreadableError as error:
            raise UsageError(f"The topic {path} can't be used: {error}.") from None
    return tuple(topics.values())


def _topic_files(folder: Path) -> list[Path]:
    """Editors' lock files and backups are passed over."""
    try:
        listed = sorted(folder.iterdir(), key=lambda path: path.name.casefold())
    except OSError as error:
        raise UsageError(f"{folder} can't be read: {error.strerror}.") from None
    endings = (".txt", *_WORD_PROCESSORS)
    files = [p for p in listed if p.suffix.lower() in endings and not p.name.startswith((".", "~"))]
    if len(files) > _MOST_TOPICS:
        raise UsageError(f"{folder} has {len(files)} topics. Keep at most {_MOST_TOPICS}.")
    return files


def _read_examples(path: Path) -> tuple[str, ...]:
    data = load_bytes(path)
    if path.suffix.lower() != ".txt" or data.startswith(rb"{\rtf"):
        raise UnreadableError("it is a word processor's file; save it as plain text, as NAME.txt")
    if len(data) > _MOST_BYTES:
        raise UnreadableError(f"it has over {_MOST_BYTES:,} bytes; keep a few example sentences")
    lines = normalize("NFC", decode_text(data, WESTERN_CODE_PAGES)).splitlines()
    text = "\n".join(" ".join(line.split()) for line in lines if not line.lstrip().startswith("#"))
    examples = tuple(filter(LETTERS.search, sentences_of(_WRAPPED.sub(" ", text), None)))
    if not examples:
        raise UnreadableError("it has no text; write a few example sentences in it")
    return examples
