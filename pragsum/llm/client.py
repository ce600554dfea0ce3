"""Asks the LLM, and gives only replies that can be used."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from hashlib import sha256
from pathlib import Path

import msgspec

from pragsum.llm.budget import Usage
from pragsum.llm.calls import Caller
from pragsum.llm.endpoint import Endpoint, find_endpoint
from pragsum.llm.messages import (
    Answer,
    Message,
    PromptTooLongError,
    Reply,
    Request,
    UnusableReplyError,
)
from pragsum.llm.private_files import write_private
from pragsum.llm.runs import current_run
from pragsum.llm.tokens import estimate_prompt, estimate_tokens, fewest_tokens
from pragsum.profile import Profile

# What is wrong with a reply, in a few words that follow "the reply was", or None.
Check = Callable[[Answer], str | None]

_SECOND_TEMPERATURE = 0.5
_PADDING = " and so on" * 20


def open_llm(profile: Profile) -> "Llm":
    """Opening is cheap. A local model is loaded once, on the first request."""
    return Llm(find_endpoint(profile), profile)


@dataclass(frozen=True)
class Llm:
    endpoint: Endpoint
    profile: Profile
    # The cache's files for what it has been asked.
    files: list[Path] = field(default_factory=list)

    def forget(self) -> None:
        """Deletes its cached replies, so that the next try asks the model again."""
        for file in self.files:
            file.unlink(missing_ok=True)

    def ask(
        self,
        messages: Sequence[Message],
        *,
        purpose: str,
        max_tokens: int,
        temperature: float = 0.0,
        samples: int = 1,
        top_logprobs: int = 0,
        seed: int = 0,
        allow_cut_off: bool = False,
        check: Check | None = None,
        placeholder: str = "",
    ) -> Reply:
        """The usable samples, at least one. Where there is none, the model is asked once more.

        A dry run answers with `placeholder`, unchecked.
        """
        request = Request(tuple(messages), max_tokens, temperature, samples, top_logprobs, seed)
        key = sha256(msgspec.json.encode([self.endpoint.url, self.endpoint.model, request]))
        question = _Question(
            Caller(self.endpoint, self.profile, purpose),
            self.profile.cache_folder / "llm" / f"{key.hexdigest()}.json",
            allow_cut_off,
            check,
        )
        self.files.append(question.file)
        is_cached = question.load_cached() >= samples
        if current_run().estimate is not None:
            self._add_to_estimate(request, placeholder, is_cached)
            return Reply(tuple(question.usable) if is_cached else (Answer(placeholder),) * samples)
        if is_cached:
            question.caller.note_cached()
        else:
            question.ask(request)
        return Reply(tuple(question.usable))

    def _add_to_estimate(self, request: Request, placeholder: str, is_cached: bool) -> None:
        run = current_run()
        assert run.estimate is not None
        each = min(estimate_tokens(placeholder) or request.max_tokens, request.max_tokens)
        with run.changed:
            run.estimate.cached_calls += is_cached
            if not is_cached:
                usage = Usage(estimate_prompt(request.messages), each * request.samples)
                run.estimate.calls += 1
                run.estimate.prompt_tokens += usage.prompt_tokens
                run.estimate.completion_tokens += usage.completion_tokens
                if (cost := usage.cost(self.profile.settings.llm)) is not None:
                    run.estimate.cost = (run.estimate.cost or 0.0) + cost


@dataclass
class _Question:
    """Collects one request's samples, and caches them after each call."""

    caller: Caller
    file: Path
    allow_cut_off: bool
    check: Check | None
    usable: list[Answer] = field(default_factory=list)
    drawn: int = 0
    fault: str = ""
    was_cut_off: bool = False
    # Whether the server may have cut the last prompt short.
    may_be_truncated: bool = False

    def load_cached(self) -> int:
        try:
            drawn, kept = msgspec.json.decode(self.file.read_bytes(), type=tuple[int, list[Answer]])
        except (OSError, msgspec.DecodeError):
            return 0
        self.usable = [answer for answer in kept if not self._fault_of(answer)]
        self.drawn = drawn if self.usable else 0
        return self.drawn

    def ask(self, request: Request) -> None:
        self._sample(request)
        if not self.usable:
            self.drawn = 0
            self._sample(
                replace(
                    request,
                    max_tokens=request.max_tokens * (2 if self.was_cut_off else 1),
                    temperature=request.temperature or _SECOND_TEMPERATURE,
                    seed=request.seed + request.samples,
                )
            )
        if not self.usable:
            raise UnusableReplyError(
                f"the reply of {self.caller.endpoint.model} was {self.fault}, even when asked "
                "again; try once more, or name another model"
            )

    def _sample(self, request: Request) -> None:
        # Many servers give one sample a call, whatever was asked for.
        while self.drawn < request.samples:
            rest = replace(
                request, samples=request.samples - self.drawn, seed=request.seed + self.drawn
            )
            reply = self.caller.call(rest, partial(self._accept, rest))
            if self.may_be_truncated:
                self._check_truncation(rest, reply)

    def _accept(self, request: Request, reply: Reply) -> str:
        read = reply.prompt_tokens if self.caller.endpoint.url else None
        if read and read < fewest_tokens(request.messages):
            self.may_be_truncated = True
            return "prompt truncated"
        # If only a little was cut, the one sign is a count as round as a context's size.
        is_round = read and read > 500 and ((read + 4) % 512 <= 8 or read % 500 == 0)
        if read and is_round and read < 1.3 * estimate_prompt(request.messages):
            self.may_be_truncated = True
            return "ok"
        return self._store(request, reply)

    def _check_truncation(self, request: Request, reply: Reply) -> None:
        """A server that read the whole prompt counts more tokens in a longer one."""
        self.may_be_truncated, read = False, reply.prompt_tokens or 0
        if read >= fewest_tokens(request.messages):
            *earlier, last = request.messages
            longer = (*earlier, replace(last, content=last.content + _PADDING))
            if replace(self.caller, purpose="context probe").count_prompt_tokens(longer) > read + 8:
                self._store(request, reply)
                return
        raise PromptTooLongError(
            f"the server truncated the prompt: it read {read:,} tokens of about "
            f"{estimate_prompt(request.messages):,}; give it a larger context (for Ollama, "
            "OLLAMA_CONTEXT_LENGTH), or ask for fewer words or shots"
        )

    def _store(self, request: Request, reply: Reply) -> str:
        answers = reply.answers[: request.samples]
        faults = [self._fault_of(answer) for answer in answers]
        self.usable += [answer for answer, fault in zip(answers, faults, strict=True) if not fault]
        self.drawn += len(answers)
        self.was_cut_off |= any(answer.ending == "cut off" for answer in answers)
        self.fault = next(filter(None, faults), self.fault)
        if self.usable:
            write_private(self.file, msgspec.json.encode([self.drawn, self.usable]).decode())
        return self.fault if all(faults) else "ok"

    def _fault_of(self, answer: Answer) -> str | None:
        if answer.ending == "refused":
            return "refused"
        if answer.ending == "cut off" and not (self.allow_cut_off and answer.text):
            return "cut off"
        if not answer.text:
            return "empty"
        return self.check(answer) if self.check else None
