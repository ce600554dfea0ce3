"""An OpenAI-compatible server. What it refuses is learned from its answers, not from its name."""

import re
import time
from dataclasses import asdict, dataclass, field, replace
from typing import Any
from urllib.parse import urlsplit

import openai

from pragsum.errors import PragsumError, UnavailableError, UnreadableError
from pragsum.llm.chat_completions import read_response
from pragsum.llm.endpoint import Endpoint, is_loopback
from pragsum.llm.messages import Answer, PromptTooLongError, Reply, Request, without_system_role
from pragsum.llm.server_errors import ErrorResponse
from pragsum.llm.thinking import ThinkingAllowance

# Changes to a request, each with the words of a refusal that call for it, in the order of trying.
_WORKAROUNDS = (
    ("max_completion_tokens", r"max_tokens"),
    ("five top tokens", r"logprobs.{0,80}\b(5|10)\b"),
    ("no logprobs", r"logprobs|log.probabilit"),
    ("no temperature", r"temperature"),
    ("no seed", r"\bseed\b"),
    ("one sample", r"(?<!\\)\bn\b|candidate|completion choice"),
    ("no system role", r"system|roles must alternate"),
)
# The client adds others from OPENAI_* variables, which are meant for another server.
_HEADERS = re.compile(r"host|accept(-encoding)?|content-(type|length)|x-stainless-raw-response")
# A shorter one, such as "none", may be a word of a reply.
_SHORTEST_REAL_KEY = 12
# Each failure counts some strikes. With this many in a row, calls fail at once for a while.
_STRIKES = 20
_REST_SECONDS = 30.0
# For a rate limit whose refusal says how long to wait.
_MOST_WAITS = 3
_LONGEST_WAIT_SECONDS = 120
# A limit on the reply that the server finds too high is lowered, but not once it is this low.
_LEAST_REPLY_LIMIT = 256


@dataclass
class Server:
    endpoint: Endpoint
    timeout: float
    workarounds: set[str] = field(default_factory=set)
    thinking: ThinkingAllowance = field(default_factory=ThinkingAllowance)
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

    def complete(self, request: Request) -> Reply:
        if self.strikes >= _STRIKES and time.monotonic() - self.fault[1] < _REST_SECONDS:
            raise UnavailableError(self.fault[0])
        # Raised out here, so that it carries no trace of the client's error, which may quote a key.
        if isinstance(outcome := self._send(request), PragsumError):
            raise outcome
        self.strikes = 0
        return outcome

    def _send(self, request: Request, waits: int = 0) -> Reply | PragsumError:
        workarounds = set(self.workarounds)
        try:
            raw = self.client.chat.completions.with_raw_response.create(
                **self._arguments(request, workarounds)
            )
        except openai.APITimeoutError:
            return self._fail(5, f"gave no answer in {self.timeout:g} seconds; raise llm.timeout")
        except openai.APIConnectionError as error:
            strikes = _STRIKES if type(error.__cause__).__name__ == "ConnectError" else 2
            return self._fail(strikes, "can't be reached; start it, or check PRAGSUM_LLM_URL")
        except openai.APIStatusError as error:
            return self._recover(
                request, workarounds, ErrorResponse(error.status_code, error.body), waits
            )
        body = raw.content
        for secret in self.endpoint.secrets:
            if len(secret) >= _SHORTEST_REAL_KEY:
                body = body.replace(secret.encode(), b"[key]")
        return read_response(body) or self._fail(
            2, "answered with something other than a chat completion; check PRAGSUM_LLM_URL"
        )

    def _arguments(self, request: Request, workarounds: set[str]) -> dict[str, Any]:
        messages = request.messages
        if "no system role" in workarounds:
            messages = without_system_role(messages)
        # Ollama ignores the newer name, so the older one goes first.
        limit = "max_completion_tokens" if "max_completion_tokens" in workarounds else "max_tokens"
        arguments: dict[str, Any] = {
            "model": self.endpoint.model,
            "messages": list(map(asdict, messages)),
            limit: request.max_tokens,
        }
        if "no temperature" not in workarounds:
            arguments["temperature"] = request.temperature
        if request.temperature and "no seed" not in workarounds:
            arguments["seed"] = request.seed
        if request.samples > 1 and "one sample" not in workarounds:
            arguments["n"] = request.samples
        if request.top_logprobs and "no logprobs" not in workarounds:
            most = 5 if "five top tokens" in workarounds else 20
            arguments |= {"logprobs": True, "top_logprobs": min(request.top_logprobs, most)}
        return arguments

    def _recover(
        self, request: Request, workarounds: set[str], refusal: ErrorResponse, waits: int
    ) -> Reply | PragsumError:
        """Sends the request again if a change or a wait may help."""
        if refusal.is_reply_limit_reached:
            return Reply((Answer("", "cut off"),))
        if refusal.is_reply_limit_too_high and request.max_tokens > _LEAST_REPLY_LIMIT:
            return self._send(replace(request, max_tokens=request.max_tokens * 2 // 3), waits)
        delay = refusal.retry_delay
        if delay is not None and delay <= _LONGEST_WAIT_SECONDS and waits < _MOST_WAITS:
            # A tenth more, as the server rounds the time down.
            time.sleep(1.1 * delay)
            return self._send(request, waits + 1)
        if workaround := self._find_workaround(request, workarounds, refusal):
            self.workarounds.add(workaround)
            if workaround == "max_completion_tokens":
                # Only reasoning models ask for it.
                self.thinking.start()
            return self._send(request, waits)
        return self._explain(refusal)

    def _find_workaround(
        self, request: Request, workarounds: set[str], refusal: ErrorResponse
    ) -> str | None:
        has_other_cause = refusal.is_prompt_too_long or refusal.is_out_of_credit
        if refusal.status not in (400, 403, 422) or has_other_cause:
            return None
        sent = self._arguments(request, workarounds)
        for workaround, sign in _WORKAROUNDS:
            if (
                refusal.mentions(sign)
                and self._arguments(request, workarounds | {workaround}) != sent
            ):
                return workaround
        return None

    def _explain(self, refusal: ErrorResponse) -> PragsumError:
        status, model = refusal.status, self.endpoint.model
        shown = "".join(filter(str.isprintable, self.endpoint.redact(refusal.message)))[:200]
        said = f"HTTP {status}: {shown}" if shown else f"HTTP {status}"
        if refusal.is_prompt_too_long:
            return PromptTooLongError(
                f"the prompt is too long for {model} ({said}); give the server a "
                "larger context, or ask for fewer words or shots"
            )
        if refusal.is_out_of_credit:
            return self._fail(_STRIKES, f"says that the credit is used up ({said}); add some")
        if refusal.is_daily_limit:
            return self._fail(_STRIKES, f"is at its limit for the day ({said}); run again tomorrow")
        if status in (401, 403):
            return self._fail(_STRIKES, f"refused the key (HTTP {status}); set PRAGSUM_LLM_API_KEY")
        if refusal.is_against_policy:
            return UnreadableError(f"the LLM's server refused its text ({said}); try another model")
        if status < 400 or status in (404, 405):
            advice = "check PRAGSUM_LLM_URL, which usually ends in /v1, and PRAGSUM_LLM_MODEL"
            return self._fail(_STRIKES, f"has no {model} there ({said}); {advice}")
        if status == 429:
            return self._fail(4, f"is too busy ({said}); run again, or lower llm.concurrency")
        # One report may be the cause of a 400 or a 500, so these count least.
        return self._fail(1 if status in (400, 500) else 4, f"failed ({said}); run again later")

    def _fail(self, strikes: int, fault: str) -> UnavailableError:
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
