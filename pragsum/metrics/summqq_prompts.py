"""SummQQ's prompts and qualities, from the built-in files or the user's own."""

import tomllib
from pathlib import Path

import msgspec

from pragsum.errors import UsageError
from pragsum.llm.prompting import Prompt, load_prompt
from pragsum.profile import Profile

_FOLDER = Path(__file__).parent / "prompts"


class Example(msgspec.Struct, forbid_unknown_fields=True):
    summary: str
    score: int
    reasoning: str = ""


class Quality(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    definition: str
    examples: list[Example] = []


def load_question(metric: str, profile: Profile) -> tuple[Prompt, Quality]:
    style, key = profile.settings.judge.style, metric.removeprefix("summqq_")
    prompt = load_prompt(_FOLDER / f"summqq-{style}.txt", profile, must_use=("summary",))
    qualities = load_prompt(_FOLDER / "summqq-qualities.toml", profile)
    try:
        return prompt, msgspec.convert(tomllib.loads(qualities.text).get(key), Quality)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise UsageError(
            f"{qualities.path} doesn't describe [{key}] ({error}). "
            f"Start from a copy of {_FOLDER / 'summqq-qualities.toml'}."
        ) from None
