"""Which model the user has named, and where it runs."""

import os
import re
from base64 import b64encode
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import PurePath
from typing import TYPE_CHECKING
from urllib.parse import SplitResult, unquote, urlsplit

from pragsum.errors import UsageError
from pragsum.runtime.paths import locate_model

if TYPE_CHECKING:
    from pragsum.profile import Profile

_HOW = (
    "For a server, set PRAGSUM_LLM_URL (such as http://localhost:11434/v1) and PRAGSUM_LLM_MODEL, "
    "and PRAGSUM_LLM_API_KEY if it needs a key. For a Hugging Face model in process, set "
    "PRAGSUM_LLM_MODEL alone (such as HuggingFaceTB/SmolLM2-1.7B-Instruct). "
    "Or set url and model under [llm] in the home's pragsum.toml."
)


@dataclass(frozen=True)
class Endpoint:
    model: str
    # Without any password, so fit to show. Empty for a model in process.
    url: str = ""
    authorization: str = field(default="", repr=False)
    secrets: tuple[str, ...] = field(default=(), repr=False)

    @property
    def label(self) -> str:
        """The model's short name, for a method's or a metric's."""
        return re.sub(r"[^\w.]+", "-", PurePath(self.model).name).strip("-")

    def name_with(self, *details: str) -> str:
        """The label, and a digest that differs with the model or any of the details."""
        digest = sha256("\0".join((self.model, *details)).encode()).hexdigest()
        return f"{self.label}-{digest[:6]}"

    def redact(self, text: str) -> str:
        """Servers quote the key that they refuse, whole or with its middle starred out."""
        for secret in self.secrets:
            text = text.replace(secret, "[key]")
        return re.sub(r"\S*\*{3,}\S*", "[key]", text)


def is_named(profile: "Profile") -> bool:
    return bool(_setting(profile, "model") or _setting(profile, "url"))


def find_endpoint(profile: "Profile") -> Endpoint:
    """Loads nothing and sends nothing."""
    model, url = _setting(profile, "model"), _setting(profile, "url")
    if not model:
        lacking = "its server is named, but no model" if url else "none is named"
        raise UsageError(f"This needs an LLM, and {lacking}. {_HOW}")
    if url:
        return _on_server(model, url, _setting(profile, "api_key"))
    is_from_settings = model == profile.settings.llm.model.strip()
    return Endpoint(locate_model(model, profile.home if is_from_settings else None))


def _setting(profile: "Profile", key: str) -> str:
    given = os.environ.get(f"PRAGSUM_LLM_{key.upper()}", "").strip()
    return given or str(getattr(profile.settings.llm, key)).strip()


def _parse_url(url: str) -> SplitResult:
    try:
        parts = urlsplit(url if "://" in url else f"//{url}")
        is_sound = parts.hostname and parts.port != 0 and not (parts.query or parts.fragment)
    except ValueError:
        is_sound = False
    if not is_sound or parts.scheme not in ("", "http", "https") or re.search(r"\s", url):
        raise UsageError(
            "The LLM's URL should look like http://localhost:11434/v1, with nothing after the path."
        )
    return parts


def _on_server(model: str, url: str, key: str) -> Endpoint:
    parts = _parse_url(url)
    if not re.fullmatch(r"[!-~]*", key):
        raise UsageError("The LLM's key holds a space or a character beyond ASCII. Copy it again.")
    scheme = parts.scheme or ("http" if is_loopback(parts.hostname) else "https")
    path = parts.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
    address = f"{scheme}://{parts.netloc.rpartition('@')[2]}{path}"
    if key or not parts.username:
        return Endpoint(model, address, f"Bearer {key}" if key else "", (key,) if key else ())
    user, password = unquote(parts.username), unquote(parts.password or "")
    login = b64encode(f"{user}:{password}".encode()).decode()
    return Endpoint(model, address, f"Basic {login}", (login, password or user))


def is_loopback(host: str | None) -> bool:
    return bool(re.fullmatch(r"localhost|::1|0\.0\.0\.0|127(\.\d+){3}", host or ""))
