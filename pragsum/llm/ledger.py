"""A log of LLM calls, a file for each, which the `llm_calls` asset loads into Postgres."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from pragsum.llm.private_files import state_folder, write_private

# A call is logged with this outcome before it is sent, so that a crash leaves a trace.
INTERRUPTED = "interrupted"


@dataclass(frozen=True, slots=True)
class Call:
    call_id: str
    called_at: str
    run_id: str | None
    report_id: str | None
    purpose: str
    model: str
    outcome: str = INTERRUPTED
    cached: bool = False
    prompt_tokens: int = 0
    completion_tokens: int = 0
    # Whether the counts are ours, as the server gave none.
    estimated: bool = False
    cost: float | None = None
    seconds: float = 0.0


def enter(home: Path | None, call: Call) -> None:
    """The end gets a file of its own, as the asset may be loading the start's file meanwhile."""
    if home is None:
        return
    started, ended = (
        state_folder(home) / "calls" / f"{call.call_id}.{part}.json" for part in ("start", "end")
    )
    write_private(started if call.outcome == INTERRUPTED else ended, json.dumps(asdict(call)))
    if call.outcome != INTERRUPTED:
        started.unlink(missing_ok=True)


def entries(home: Path) -> list[Path]:
    return sorted((state_folder(home) / "calls").glob("*.json"))


def read_entry(path: Path) -> Call | None:
    """None if the file is gone, as a call's start is deleted when it ends."""
    try:
        return Call(**json.loads(path.read_bytes()))
    except FileNotFoundError:
        return None
