"""The names of the LLM's methods, and the prompts that each name stands for. Every plan asks."""

from pragsum.llm.endpoint import find_endpoint
from pragsum.llm.examples import own_examples
from pragsum.llm.prompting import BUILT_IN, Prompt, load_prompt
from pragsum.profile import Profile

# What a user's version of each can't do without.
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


def variant_name(profile: Profile, prompts: tuple[str, ...], *, selects: bool = False) -> str:
    """As in "gpt-4o-mini-letter-3shot-5be1c2". Defaults go unsaid."""
    settings, endpoint = profile.settings.abstractive, find_endpoint(profile)
    told = [
        *([settings.selection] if selects and settings.selection != "ranked" else []),
        *([settings.style] if settings.style != "summary" else []),
        *([f"{settings.shots}shot"] if settings.shots else []),
    ]
    texts = [prompt_named(name, profile).text for name in ("summary", "metadata", *prompts)]
    examples = [example.digest for example in own_examples(profile)]
    label, _, digest = endpoint.name_with(*told, *texts, *examples).rpartition("-")
    return "-".join((label, *told, digest))
