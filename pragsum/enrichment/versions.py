"""What indexed knowledge and enriched sentences are made from. Nothing here loads a model."""

from hashlib import sha256
from pathlib import Path

from pragsum.enrichment.glossary import glossary_files
from pragsum.models.layout import EMBEDDER_FOLDER, STARTER_FOLDER
from pragsum.profile import Profile
from pragsum.runtime.paths import locate_model
from pragsum.settings.enrichment import BY_LLM
from pragsum.settings.learning import STARTER

# Raise it when reading, naming or the rule for propositions changes.
INDEXING_VERSION = "1"
# Its last part rises when the vectors of embedders other than the starter change.
_OWN_EMBEDDER_VERSION = f"{INDEXING_VERSION}.2"
KNOWLEDGE_SUFFIXES = (
    *(".csv", ".tsv", ".jsonl", ".ndjson"),
    *(".txt", ".md", ".pdf", ".docx", ".html", ".htm"),
)
_PROMPTS = Path(__file__).with_name("prompts")
PROPOSITIONS_PROMPT = _PROMPTS / "propositions.txt"
REWRITE_PROMPT = _PROMPTS / "enrich.txt"
CORRECTION_PROMPT = _PROMPTS / "enrich_correction.txt"


def resolve_model(name: str, profile: Profile) -> str:
    return name if name == STARTER else locate_model(name, profile.home)


def glossary_version() -> str:
    return sha256(b"".join(map(Path.read_bytes, glossary_files()))).hexdigest()[:16]


def indexing_inputs(profile: Profile) -> dict[str, str]:
    settings = profile.settings.enrichment
    splitter = settings.propositions
    # Any training changes the start of the file, which is far quicker to hash than all of it.
    with (STARTER_FOLDER / EMBEDDER_FOLDER / "model.safetensors").open("rb") as table:
        starter = f"{STARTER}-{sha256(table.read(2**16)).hexdigest()[:8]}"
    return {
        "indexing": INDEXING_VERSION if settings.embedder == STARTER else _OWN_EMBEDDER_VERSION,
        "embedder": starter if settings.embedder == STARTER else settings.embedder,
        "splitter": llm_version(profile, PROPOSITIONS_PROMPT) if splitter == BY_LLM else splitter,
    }


def llm_version(profile: Profile, *prompts: Path) -> str:
    """The LLM with these prompts, as the user may have changed them; "" where none is named."""
    from pragsum.llm.endpoint import find_endpoint, is_named
    from pragsum.llm.prompting import load_prompt

    if not is_named(profile):
        return ""
    return find_endpoint(profile).name_with(*(load_prompt(path, profile).text for path in prompts))
