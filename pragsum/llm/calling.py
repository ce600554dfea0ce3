"""One call to the model: its turn, its share of the budget, and its entry in the ledger."""

import os
import threading
import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import lru_cache

from pragsum.errors import PragsumError
from pragsum.llm import ledger
from pragsum.llm.budget import Usage, spending
from pragsum.llm.endpoint import Endpoint
from pragsum.llm.exchange import Backend, PromptTooLongError, Reply, Request
from pragsum.llm.runs import current_run
from pragsum.llm.tokens import estimate_prompt, estimate_tokens
from pragsum.profile import Profile
from pragsum.runtime.workers import extended_timeout

# How far a real tokenizer may exceed the estimate.
_MARGIN = 1.3
_opening = threading.Lock()


@dataclass(frozen=True)
class Caller:
    endpoint: Endpoint
    profile: Profile
    purpose: str

    def call(self, request: Request, outcome_of: Callable[[Reply], str]) -> Reply:
        """`outcome_of` keeps what is worth keeping of the reply, and words it for the ledger."""
        settings, home = self.profile.settings.llm, self.profile.home
        sent = estimate_prompt(request.messages)
        with extended_timeout(), self._turn():
            backend = self._backend()
            usage = Usage(int(sent * _MARGIN), backend.room_for(request) * request.samples)
            with spending(settings, home, usage):
                entry, started = self.entry(), time.monotonic()
                ledger.enter(home, self._charged(entry, Usage(sent, 0), estimated=True))
                try:
                    reply = backend.complete(request)
                except PragsumError as error:
                    usage.prompt_tokens = usage.completion_tokens = 0
                    outcome = "too long" if isinstance(error, PromptTooLongError) else "failed"
                    entry = replace(entry, outcome=outcome, seconds=time.monotonic() - started)
                    ledger.enter(home, self._charged(entry, usage, estimated=False))
                    raise
                usage.prompt_tokens = reply.prompt_tokens or sent
                usage.completion_tokens = reply.completion_tokens or sum(
                    estimate_tokens(answer.text) for answer in reply.answers
                )
        entry = replace(entry, seconds=time.monotonic() - started, outcome=outcome_of(reply))
        ledger.enter(home, self._charged(entry, usage, estimated=reply.prompt_tokens is None))
        return reply

    def entry(self) -> ledger.Call:
        return ledger.Call(
            uuid.uuid4().hex,
            datetime.now(UTC).isoformat(),
            current_run().run_id,
            self.profile.report_id,
            self.purpose,
            self.endpoint.model,
        )

    def note_cached(self) -> None:
        entry = replace(self.entry(), outcome="ok", cached=True)
        ledger.enter(self.profile.home, self._charged(entry, Usage(0, 0), estimated=False))

    def _charged(self, entry: ledger.Call, usage: Usage, *, estimated: bool) -> ledger.Call:
        return replace(
            entry,
            prompt_tokens=usage.prompt_tokens,
            completion_tokens=usage.completion_tokens,
            estimated=estimated,
            cost=usage.cost(self.profile.settings.llm),
        )

    def _turn(self) -> threading.Semaphore:
        at_once = self.profile.settings.llm.concurrency if self.endpoint.url else 1
        with _opening:
            return _turns(self.endpoint.url, at_once, os.getpid())

    def _backend(self) -> Backend:
        if not self.endpoint.url:
            from pragsum.llm.local import load_model

            return load_model(self.endpoint.model)
        timeout = self.profile.settings.llm.timeout
        with _opening:
            return _server(self.endpoint, timeout, current_run().run_id, os.getpid())


# A forked worker may share neither a lock nor a connection with its parent.
@lru_cache(maxsize=16)
def _turns(_url: str, at_once: int, _pid: int) -> threading.Semaphore:
    return threading.Semaphore(at_once)


@lru_cache(maxsize=16)
def _server(endpoint: Endpoint, timeout: float, _run_id: str | None, _pid: int) -> Backend:
    from pragsum.llm.server import Server

    return Server(endpoint, timeout)
