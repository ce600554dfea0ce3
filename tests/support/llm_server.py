"""An OpenAI-compatible server on loopback that answers as a test tells it to."""

import json
import re
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from math import log

from pragsum.llm import ledger
from pragsum.llm.client import open_llm
from pragsum.llm.messages import Message
from pragsum.profile import Profile
from pragsum.settings import Settings


@dataclass
class Refusal:
    status: int
    message: str = "no"
    # The client waits as long as this says before it tries again.
    headers: dict = field(default_factory=lambda: {"retry-after-ms": "1"})
    # In place of OpenAI's shape.
    body: object = None


def choice(text, finish="stop", *, top=None, refusal=None):
    """`top` has, for each position, its tokens' probabilities; the first is the one written."""
    positions = [
        {
            "token": next(iter(tokens)),
            "logprob": log(next(iter(tokens.values()))),
            "top_logprobs": [
                {"token": token, "logprob": log(share) if share else -9999}
                for token, share in tokens.items()
            ],
        }
        for tokens in top or ()
    ]
    return {
        "message": {"role": "assistant", "content": text, "refusal": refusal},
        "finish_reason": finish,
        "logprobs": {"content": positions} if top else None,
    }


def ask(profile, text="Hello.", **options):
    messages = (Message("system", "Be brief."), Message("user", text))
    return open_llm(profile).ask(messages, purpose="test", **{"max_tokens": 50} | options)


def calls(home):
    entered = map(ledger.read_entry, ledger.entries(home))
    return sorted(entered, key=lambda call: call.called_at)


def prompt_of(request):
    return "\n".join(message["content"] for message in request["messages"])


def quoting(request):
    """A script that answers with the first passage, and refuses one of the sample's companies."""
    prompt = prompt_of(request)
    if "<company>Kestrelby" in prompt:
        return choice(None, "content_filter")
    passage = re.search(r"(?s)<passage>(.*?)</passage>", prompt)
    return passage[1] if passage else "NONE"


@dataclass
class ScriptedServer:
    """`script` is a function of the request's body, or a list whose last answer repeats.

    An answer is a text, a `choice`, a list of those, a whole body as a dict or bytes, or a
    `Refusal`.
    """

    script: object
    url: str = ""
    # A prompt is counted as at most this long, as Ollama does.
    context: int | None = None
    requests: list = field(default_factory=list)
    headers: list = field(default_factory=list)

    def profile(self, home, **llm):
        settings = {"llm": {"url": self.url, "model": "scripted", **llm}}
        return Profile(home=home, given_settings=Settings.model_validate(settings))

    @property
    def environment(self):
        return {"PRAGSUM_LLM_URL": self.url, "PRAGSUM_LLM_MODEL": "scripted"}

    def answer(self, request):
        self.requests.append(request)
        if callable(self.script):
            answer = self.script(request)
        else:
            answer = self.script.pop(0) if len(self.script) > 1 else self.script[0]
        if isinstance(answer, Refusal):
            body = answer.body or {"error": {"message": answer.message}}
            return answer.status, answer.headers, body
        if isinstance(answer, bytes) or (isinstance(answer, dict) and "message" not in answer):
            return 200, {}, answer
        choices = [
            choice(each) if isinstance(each, str) else each
            for each in (answer if isinstance(answer, list) else [answer])
        ]
        # Odd, and so never the size of a context.
        read = len(prompt_of(request)) // 64 * 16 + 23
        written = sum(len(each["message"]["content"] or "") // 4 + 1 for each in choices)
        usage = {"prompt_tokens": min(read, self.context or read), "completion_tokens": written}
        return 200, {}, {"choices": choices, "usage": usage}


@contextmanager
def scripted_server(script):
    scripted = ScriptedServer(script)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            scripted.headers.append({name.lower(): value for name, value in self.headers.items()})
            request = json.loads(self.rfile.read(int(self.headers["content-length"])))
            status, headers, body = scripted.answer(request)
            data = body if isinstance(body, bytes) else json.dumps(body).encode()
            with suppress(ConnectionError):
                self.send_response(status)
                for name, value in {"content-type": "application/json", **headers}.items():
                    self.send_header(name, value)
                self.send_header("content-length", str(len(data)))
                self.end_headers()
                self.wfile.write(data)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        scripted.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield scripted
        finally:
            server.shutdown()
