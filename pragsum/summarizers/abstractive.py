"""An LLM writes from the selected passages and the key figures, and each sentence is checked."""

from dataclasses import replace

from pragsum.documents.model import Document
from pragsum.figures import key_figures
from pragsum.llm.query_retrieval import nearest_chunks
from pragsum.llm.summary_writer import SummaryWriter
from pragsum.llm.verification import Sources, verify_summary
from pragsum.presets.length import Length
from pragsum.profile import Profile
from pragsum.summarizers import find_method
from pragsum.summarizers.spans import passages_from_spans
from pragsum.summary import Draft, Passage, join_passages
from pragsum.text.words import count_words

# How many words the LLM is given: several times a short summary, a little over a long one.
_FEWEST_WORDS_READ = 400
_USUAL_WORDS_READ = 1100
_DECLARATION_CHUNKS = 3


def summarize(document: Document, profile: Profile, words: int) -> Draft:

    passages = _select(document, profile, words)
    writer, figures = SummaryWriter.open(document, profile, words), {}
    if profile.preset.is_report:
        figures = key_figures(document)
        if profile.settings.abstractive.style == "declaration":
            passages = (*_declarations(writer), *passages)
    messages = writer.request([passage.text for passage in passages], figures)
    text = writer.write(messages, "summary", placeholder=join_passages(passages))
    return verify_summary(text, Sources(writer, passages))


def _select(document: Document, profile: Profile, words: int) -> tuple[Passage, ...]:
    preset = profile.preset
    if preset.is_report:
        method = find_method(profile.settings.abstractive.selection)
        read = max(min(4 * words, _USUAL_WORDS_READ), _FEWEST_WORDS_READ, words * 11 // 10)
    else:
        method = find_method(preset.method.partition(":")[0])
        read = max(_USUAL_WORDS_READ, 2 * words)
        if count_words(document.text) <= read:
            method = find_method("lead")
        elif method.needs in ("llm", "transformer"):
            method = find_method("gist")
    roomy = replace(preset, length=Length(max_words=read))
    return method(document, replace(profile, preset=roomy)).passages


def _declarations(writer: SummaryWriter) -> tuple[Passage, ...]:
    """Retrieves the formal declarations, which the selection of passages leaves out."""

    return passages_from_spans(writer.document, nearest_chunks(writer, _DECLARATION_CHUNKS), None)
