"""The full names of the LLM's methods, which change with the model and the prompts."""

from pragsum.llm.endpoint import find_endpoint
from pragsum.llm.examples import own_examples
from pragsum.llm.prompting import BUILT_IN, Prompt, load_prompt
from pragsum.profile import Profile

# The variables that a user's own version of each prompt must use.
_MUST_USE = {
    "summary": ("passages",),
    "rewrite": ("sentence", "source"),
    "metadata": ("opening",),
    "query": (),
    "relevance": ("passage",),
    "critique": ("draft", "passages"),
    "revise": ("critique",),
}


def prompt_named(name: str, profile: Profile) -> Prompt:
    return load_prompt(BUILT_IN / f"{name}.txt", profile, must_use=_MUST_USE[name])


def variant_name(profile: Profile, prompts: tuple[str, ...], *, selects: bool) -> str:
    """As in "gpt-4o-mini-letter-3shot-5be1c2". Default options are left out."""
    settings, endpoint = profile.settings.abstractive, find_endpoint(profile)
    if selects and settings.style == "declaration":
        prompts += ("query",)
    options = [
        *([settings.selection] if selects and settings.selection != "ranked" else []),
        *([settings.style] if settings.style != "summary" else []),
        *([f"{settings.shots}shot"] if settings.shots else []),
        *(["no-rewrite"] if selects and not settings.rewrite else []),
    ]
    texts = [prompt_named(name, profile).text for name in ("summary", "metadata", *prompts)]
    examples = [example.digest for example in own_examples(profile)]
    label, _, digest = endpoint.name_with(*options, *texts, *examples).rpartition("-")
    return "-".join((label, *options, digest))
