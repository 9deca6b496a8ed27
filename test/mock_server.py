"""An OpenAI-compatible server on loopback, in front of a local model, with habits to choose."""

import contextlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import torch

SCORES, REFUSES_ECHO, IGNORES_ECHO, NO_LOGPROBS, CHAT_ONLY, MUST_WRITE = range(6)
WRAPS, THINKS = "wraps", "thinks"


def _echo(model, text):
    tokens = model.encode(text)
    with torch.inference_mode():
        rows = model.network(torch.tensor([tokens])).logits[0].log_softmax(-1)
    scores = [None, *(rows[at, token].item() for at, token in enumerate(tokens[1:]))]
    return {"tokens": [model.tokenizer.decode(t) for t in tokens], "token_logprobs": scores}


def _answer(server, path, body):
    model, habit = server.model, server.habit
    if path == "/v1/models":
        return 200, {"data": [{"id": name} for name in server.names]}
    if habit in (WRAPS, THINKS):
        # As Ollama does: no list of prompts, and a chat template round a completion's.
        text = "" if habit == THINKS else path if body["max_tokens"] > 5 else "six, seven"
        choice = {"text": text, "message": {"content": text}}
        reply = {"choices": [choice], "usage": {"prompt_tokens": 19}}
        return (400, {"error": "cannot unmarshal array"}) if body.get("echo") else (200, reply)
    if (path == "/v1/chat/completions") != (habit == CHAT_ONLY):
        return 404, {"error": "not found"}
    if not body.get("echo"):
        prompt = (
            body["messages"][0]["content"].partition("\n\n")[2]
            if habit == CHAT_ONLY
            else body["prompt"]
        )
        short = body["max_tokens"] < 5
        text = (
            " six" if short else model.sample(prompt, 1, body["temperature"], body["seed"])[0][:-1]
        )
        return 200, {"choices": [{"text": text, "message": {"content": text.strip()}}]}
    if habit == REFUSES_ECHO:
        return 400, {"error": "no echo"}
    if habit == MUST_WRITE:
        echoes = [_echo(model, text + " and") for text in body["prompt"]]
        choices = [{"index": index, "logprobs": echo} for index, echo in enumerate(echoes)]
        return (200, {"choices": choices}) if body["max_tokens"] else (400, {"error": "max_tokens"})
    own = {"tokens": [","], "token_logprobs": [-0.1]}
    scores = [
        {IGNORES_ECHO: own, NO_LOGPROBS: None}.get(habit) if habit else _echo(model, text)
        for text in body["prompt"]
    ]
    return 200, {"choices": [{"index": i, "logprobs": each} for i, each in enumerate(scores)][::-1]}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, key = self.server, self.headers.get("Authorization")
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        server.keys.append(key)
        status, reply = (
            (server.broken, {"error": f"bad {key}"})
            if server.broken
            else _answer(server, self.path, body)
        )
        self.send_response(status)
        self.send_header("Location", server.moved_to)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    do_GET = do_POST  # noqa: N815

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def serving(model, habit=SCORES):
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.model, server.habit, server.names, server.keys = model, habit, ["small"], []
        server.broken, server.moved_to = 0, ""
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
