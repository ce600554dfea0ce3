"""An OpenAI-compatible server. What it refuses is learned from its answers, not from its name."""

import re
import time
from dataclasses import asdict, dataclass, field, replace
from typing import Any
from urllib.parse import urlsplit

import openai

from pragsum.errors import PragsumError, UnavailableError, UnreadableError
from pragsum.llm.endpoint import Endpoint, is_loopback
from pragsum.llm.exchange import PromptTooLongError, Reply, Request, without_system_role
from pragsum.llm.responses import read_response

# A reasoning model's thoughts count against its limit.
_ROOM_TO_THINK = 4000
# In the order of trying: what a refusal's words may mean.
_HABITS = (
    ("max_completion_tokens", r"max_tokens"),
    ("five top tokens", r"logprobs.{0,80}\b(5|10)\b"),
    ("no logprobs", r"logprobs|log.probabilit"),
    ("no temperature", r"temperature"),
    ("no seed", r"\bseed\b"),
    ("one sample", r"(?<!\\)\bn\b|candidate|completion choice"),
    ("no system role", r"system|roles must alternate"),
)
_TOO_LONG = re.compile(
    r"context.(length|size|window)|maximum context|max_model_len|too (long|many tokens)"
    r"|reduce the length|exceeds? the (available )?context"
)
_TOO_MUCH_ROOM = re.compile(
    r"max_(completion_)?tokens.{0,60}(too large|at most|less than|exceed|<=)|in the completion"
)
_NO_CREDIT = re.compile(r"insufficient.(quota|credit|balance|funds)|current quota|credit balance")
# The client adds others from OPENAI_* variables, which are meant for another server.
_HEADERS = re.compile(r"host|accept(-encoding)?|content-(type|length)|x-stainless-raw-response")
# A shorter one, such as "none", may be a word of a reply.
_SHORTEST_REAL_KEY = 12
# So many strikes in a row, and the server is left alone for a while.
_STRIKES = 20
_REST_SECONDS = 30.0


@dataclass
class Server:
    endpoint: Endpoint
    timeout: float
    habits: set[str] = field(default_factory=set)
    strikes: int = 0
    # The last fault, and its time.
    fault: tuple[str, float] = ("", 0.0)

    def __post_init__(self) -> None:
        self.client = openai.OpenAI(
            base_url=self.endpoint.url,
            api_key="unused",
            timeout=openai.Timeout(self.timeout, connect=min(self.timeout, 10.0)),
            # Neither a redirect nor a proxy may take a report anywhere that the user didn't name.
            http_client=openai.DefaultHttpxClient(
                event_hooks={"request": [self._set_headers]},
                follow_redirects=False,
                trust_env=not is_loopback(urlsplit(self.endpoint.url).hostname),
            ),
        )

    def room_for(self, request: Request) -> int:
        return request.max_tokens + _ROOM_TO_THINK * ("max_completion_tokens" in self.habits)

    def complete(self, request: Request) -> Reply:
        if self.strikes >= _STRIKES and time.monotonic() - self.fault[1] < _REST_SECONDS:
            raise UnavailableError(self.fault[0])
        # Raised out here, so that it carries no trace of the client's error, which may quote a key.
        if isinstance(outcome := self._send(request), PragsumError):
            raise outcome
        self.strikes = 0
        return outcome

    def _send(self, request: Request) -> Reply | PragsumError:
        habits = set(self.habits)
        try:
            raw = self.client.chat.completions.with_raw_response.create(
                **self._arguments(request, habits)
            )
        except openai.APITimeoutError:
            return self._down(5, f"gave no answer in {self.timeout:g} seconds; raise llm.timeout")
        except openai.APIConnectionError as error:
            strikes = _STRIKES if type(error.__cause__).__name__ == "ConnectError" else 2
            return self._down(strikes, "can't be reached; start it, or check PRAGSUM_LLM_URL")
        except openai.APIStatusError as error:
            return self._refused(request, habits, error.status_code, error.body)
        body = raw.content
        for secret in self.endpoint.secrets:
            if len(secret) >= _SHORTEST_REAL_KEY:
                body = body.replace(secret.encode(), b"[key]")
        return read_response(body) or self._down(
            2, "answered with something other than a chat completion; check PRAGSUM_LLM_URL"
        )

    def _arguments(self, request: Request, habits: set[str]) -> dict[str, Any]:
        messages = request.messages
        if "no system role" in habits:
            messages = without_system_role(messages)
        # Ollama ignores the newer name, so the older one goes first.
        limit = "max_completion_tokens" if "max_completion_tokens" in habits else "max_tokens"
        arguments: dict[str, Any] = {
            "model": self.endpoint.model,
            "messages": list(map(asdict, messages)),
            limit: request.max_tokens + _ROOM_TO_THINK * (limit != "max_tokens"),
        }
        if "no temperature" not in habits:
            arguments["temperature"] = request.temperature
        if request.temperature and "no seed" not in habits:
            arguments["seed"] = request.seed
        if request.samples > 1 and "one sample" not in habits:
            arguments["n"] = request.samples
        if request.top_logprobs and "no logprobs" not in habits:
            most = 5 if "five top tokens" in habits else 20
            arguments |= {"logprobs": True, "top_logprobs": min(request.top_logprobs, most)}
        return arguments

    def _refused(
        self, request: Request, habits: set[str], status: int, body: object
    ) -> Reply | PragsumError:
        words = str(body).lower()
        quoted = body.get("message", body) if isinstance(body, dict) else body
        shown = "".join(filter(str.isprintable, self.endpoint.redact(str(quoted or ""))))[:200]
        said = f"HTTP {status}: {shown}" if shown else f"HTTP {status}"
        if status in (400, 422) and _TOO_MUCH_ROOM.search(words) and request.max_tokens > 256:
            return self._send(replace(request, max_tokens=request.max_tokens * 2 // 3))
        if status == 413 or (status in (400, 422, 500) and _TOO_LONG.search(words)):
            return PromptTooLongError(
                f"the prompt is too long for {self.endpoint.model} ({said}); give the server a "
                "larger context, or ask for fewer words or shots"
            )
        if status == 402 or _NO_CREDIT.search(words):
            return self._down(_STRIKES, f"says that the credit is used up ({said}); add some")
        if status in (400, 403, 422):
            sent = self._arguments(request, habits)
            for habit, sign in _HABITS:
                if re.search(sign, words) and self._arguments(request, habits | {habit}) != sent:
                    self.habits.add(habit)
                    return self._send(request)
        if status in (401, 403):
            return self._down(_STRIKES, f"refused the key (HTTP {status}); set PRAGSUM_LLM_API_KEY")
        if status in (400, 422) and re.search(r"content.(filter|policy|management)", words):
            return UnreadableError(f"the LLM's server refused its text ({said}); try another model")
        if status < 400 or status in (404, 405):
            advice = "check PRAGSUM_LLM_URL, which usually ends in /v1, and PRAGSUM_LLM_MODEL"
            return self._down(_STRIKES, f"has no {self.endpoint.model} there ({said}); {advice}")
        if status == 429:
            return self._down(4, f"is too busy ({said}); run again, or lower llm.concurrency")
        # These two may be one report's doing, so they count least.
        return self._down(1 if status in (400, 500) else 4, f"failed ({said}); run again later")

    def _down(self, strikes: int, fault: str) -> UnavailableError:
        self.fault = f"the LLM's server at {self.endpoint.url} {fault}", time.monotonic()
        self.strikes += strikes
        return UnavailableError(self.fault[0])

    def _set_headers(self, request: Any) -> None:
        for name in set(request.headers):
            if not _HEADERS.fullmatch(name):
                del request.headers[name]
        request.headers["user-agent"] = "pragsum"
        if self.endpoint.authorization:
            request.headers["authorization"] = self.endpoint.authorization
