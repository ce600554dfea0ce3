"""Prompts: Jinja files that a user's own replace, and in which every value is data."""

import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pragsum.errors import UnreadableError, UsageError
from pragsum.llm.messages import Message
from pragsum.runtime.paths import expand_user

if TYPE_CHECKING:
    from jinja2 import Template

    from pragsum.profile import Profile

BUILT_IN = Path(__file__).parent / "prompts"

_ROLE_LINE = re.compile(r"^[ \t]*\[(system|user|assistant)\][ \t]*$", re.MULTILINE | re.IGNORECASE)
# What could close a prompt's tag, or pass for a chat template's own mark.
_TAG_START = re.compile(r"<(?=[^\W\d]|[|｜<]|\s*/)")
_BRACKETED_MARK = re.compile(r"\[(/?(?:INST|SYSTEM_PROMPT|TOOL_[A-Z]+|AVAILABLE_TOOLS|gMASK))\]")


@dataclass(frozen=True)
class Prompt:
    """Lines of `[system]`, `[user]` or `[assistant]` part its messages."""

    path: Path
    text: str

    def render(self, **values: object) -> tuple[Message, ...]:
        from jinja2 import TemplateError

        try:
            rendered = _compile(self.text).render(values)
        except (TemplateError, TypeError) as error:
            raise UsageError(
                f"The prompt {self.path} can't be filled in: {error}. "
                f"It may use: {', '.join(sorted(values))}."
            ) from None
        parts: list[Any] = ["user", *rendered.split("\0")]
        messages = tuple(
            Message(role, content.strip())
            for role, content in zip(parts[::2], parts[1::2], strict=True)
            if content.strip()
        )
        if not messages or messages[-1].role != "user":
            raise UsageError(f"The prompt {self.path} should end with a [user] message.")
        return messages


def load_prompt(built_in: Path, profile: "Profile", *, must_use: tuple[str, ...] = ()) -> Prompt:
    """The user's file of the same name, or else this one. `must_use` names what it can't omit."""
    if (key := (built_in, str(profile.settings.llm.prompts))) not in profile.prompts:
        profile.prompts[key] = _read_prompt(built_in, profile, must_use)
    return Prompt(*profile.prompts[key])


def _read_prompt(built_in: Path, profile: "Profile", must_use: tuple[str, ...]) -> tuple[Path, str]:
    from pragsum.documents.decoding import decode_text

    folder = _own_folder(profile)
    own = (
        [path for path in folder.iterdir() if path.name.lower() == built_in.name] if folder else []
    )
    if not own:
        return built_in, built_in.read_text(encoding="utf-8")
    try:
        text = re.sub(r"\r\n?", "\n", decode_text(own[0].read_bytes())).replace("\0", "")
    except (OSError, UnreadableError) as error:
        raise UsageError(f"The prompt {own[0]} can't be read: {error}.") from None
    for name in must_use:
        if not re.search(rf"\{{[{{%][^}}]*\b{name}\b", text):
            raise UsageError(
                f"The prompt {own[0]} never uses {{{{ {name} }}}}, so the model would not see it. "
                f"Start from a copy of {built_in}."
            )
    return own[0], text


def as_data(value: object) -> str:
    text = "" if value is None else str(value).replace("\0", "")
    return _BRACKETED_MARK.sub(r"(\1)", _TAG_START.sub("‹", text))


def _own_folder(profile: "Profile") -> Path | None:
    settings = profile.settings.llm
    is_default = settings.prompts == type(settings).model_fields["prompts"].default
    if is_default and profile.home is None:
        return None
    folder = (profile.home or Path()) / expand_user(settings.prompts)
    if folder.is_dir():
        return folder
    if is_default:
        return None
    raise UsageError(f"llm.prompts names {folder}, which is not a folder.")


@lru_cache(maxsize=64)
def _compile(text: str) -> "Template":
    from jinja2 import StrictUndefined
    from jinja2.sandbox import SandboxedEnvironment

    environment = SandboxedEnvironment(
        undefined=StrictUndefined, finalize=as_data, trim_blocks=True, lstrip_blocks=True
    )
    # No value can hold a NUL, so none can start a message.
    return environment.from_string(_ROLE_LINE.sub(lambda line: f"\0{line[1].lower()}\0", text))
