"""Calls the model, within the limit on concurrency and the budget, and logs each call."""

import os
import threading
import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import lru_cache
from typing import Protocol

from pragsum.errors import PragsumError
from pragsum.llm import ledger
from pragsum.llm.budget import Usage, spending
from pragsum.llm.endpoint import Endpoint
from pragsum.llm.messages import Answer, Message, PromptTooLongError, Reply, Request
from pragsum.llm.runs import current_run
from pragsum.llm.thinking import LARGEST_ALLOWANCE, ThinkingAllowance, was_cut_by_thinking
from pragsum.llm.tokens import estimate_prompt, estimate_tokens
from pragsum.profile import Profile
from pragsum.runtime.workers import extended_timeout

# How far a real tokenizer may exceed the estimate.
_MARGIN = 1.3
_STILL_THINKING = "cut off while thinking"
_cache_lock = threading.Lock()


class Backend(Protocol):
    thinking: ThinkingAllowance

    def complete(self, request: Request) -> Reply:
        """One call. It may give fewer samples than were asked for."""


@dataclass(frozen=True)
class Caller:
    endpoint: Endpoint
    profile: Profile
    purpose: str

    def call(self, request: Request, accept: Callable[[Reply], str]) -> Reply:
        """`accept` stores what is usable of the reply, and gives its outcome for the ledger.

        Where thoughts crowd the answer out, the model is called again with more tokens for them.
        """
        while True:
            reply, entry, allowed = self._send(request, may_think=True)
            cut = [was_cut_by_thinking(each, reply, request.max_tokens) for each in reply.answers]
            if not any(cut) or allowed >= LARGEST_ALLOWANCE:
                break
            self._backend().thinking.enlarge(allowed)
            ledger.enter(self.profile.home, replace(entry, outcome=_STILL_THINKING))
        answers = zip(reply.answers, cut, strict=True)
        whole = tuple(Answer("", "cut off") if is_cut else each for each, is_cut in answers)
        reply = replace(reply, answers=whole)
        ledger.enter(self.profile.home, replace(entry, outcome=accept(reply)))
        return reply

    def count_prompt_tokens(self, messages: tuple[Message, ...]) -> int:
        """The server's own count, from a call for one token whose answer is discarded."""
        reply, entry, _ = self._send(Request(messages, 1), may_think=False)
        ledger.enter(self.profile.home, replace(entry, outcome="ok"))
        return reply.prompt_tokens or 0

    def _send(self, request: Request, *, may_think: bool) -> tuple[Reply, ledger.Call, int]:
        """Gives the reply, its entry without an outcome, and the tokens allowed for thought."""
        settings, home = self.profile.settings.llm, self.profile.home
        sent = estimate_prompt(request.messages)
        with extended_timeout(), self._slots():
            backend = self._backend()
            allowed = backend.thinking.tokens if may_think else 0
            request = replace(request, max_tokens=request.max_tokens + allowed)
            usage = Usage(int(sent * _MARGIN), request.max_tokens * request.samples)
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
                backend.thinking.cover(reply)
                usage.prompt_tokens = reply.prompt_tokens or sent
                usage.completion_tokens = reply.completion_tokens or reply.thinking_tokens + sum(
                    estimate_tokens(answer.text) for answer in reply.answers
                )
        entry = replace(entry, seconds=time.monotonic() - started)
        return reply, self._charged(entry, usage, estimated=reply.prompt_tokens is None), allowed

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

    def _slots(self) -> threading.Semaphore:
        at_once = self.profile.settings.llm.concurrency if self.endpoint.url else 1
        with _cache_lock:
            return _semaphore(self.endpoint.url, at_once, os.getpid())

    def _backend(self) -> Backend:
        if not self.endpoint.url:
            from pragsum.llm.local import load_model

            return load_model(self.endpoint.model)
        timeout = self.profile.settings.llm.timeout
        with _cache_lock:
            return _server(self.endpoint, timeout, current_run().run_id, os.getpid())


# A forked worker may share neither a lock nor a connection with its parent.
@lru_cache(maxsize=16)
def _semaphore(_url: str, at_once: int, _pid: int) -> threading.Semaphore:
    return threading.Semaphore(at_once)


@lru_cache(maxsize=16)
def _server(endpoint: Endpoint, timeout: float, _run_id: str | None, _pid: int) -> Backend:
    from pragsum.llm.server import Server

    return Server(endpoint, timeout)
