"""A model behind an OpenAI-compatible server. It is asked at the start what it can do."""

import json
import math
import os
import urllib.error
import urllib.parse
import urllib.request
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from typing import Any, TypeVar

import numpy as np

from saycan_ros.core.errors import BadInputError, FaultError
from saycan_ros.core.geometry import Array
from saycan_ros.language.backend import Bounds, checked_weights, require_list

KEY_VARIABLE = "SAYCAN_API_KEY"
PROBE_S, ANSWER_S = 10.0, 300.0
BATCH, PARALLEL = 64, 4
MAX_TOKENS, CODE_TOKENS = 96, 400
DRAFTS, DRAFT_TEMPERATURE = 5, 0.7
CONTINUE = "Continue the text. Reply with the rest of its last line, and nothing else."
FINISH = "Finish the last function of this file. Reply with that whole function alone."
PROBE, PROBE_GOES_ON = "one, two, three, four, five,", "six"
PASSING = (408, 429, 502, 503, 504)
"""Statuses that say nothing of what the server can do."""

Answer = TypeVar("Answer")


class _DeclinedError(FaultError):
    """The server is there, and will not do this."""


def split_url(model_id: str) -> tuple[str, str]:
    """The address, and the name after its "#". The id is logged, so it may hold no secret."""
    address, _, name = model_id.partition("#")
    if "@" in address or "?" in address:
        raise BadInputError(
            f"a server's address may hold no login or query; put its key in {KEY_VARIABLE}"
        )
    return address.rstrip("/"), name


class ServerModel:
    def __init__(self, model_id: str) -> None:
        self._url, name = split_url(model_id)
        self._key = os.environ.get(KEY_VARIABLE, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise BadInputError(f"{KEY_VARIABLE} holds characters that no key has")
        self._chat, self._extra_tokens = False, 0
        try:
            self.name = name or self._only_model()
            self.scores = any(map(self._echoes, (0, 1)))
            if not self.scores:
                self._choose_endpoint()
        except FaultError as error:
            raise BadInputError(str(error)) from None

    def log_probs(self, prompt: str, options: Sequence[str]) -> list[float]:
        require_list(options)
        if not self.scores:
            raise BadInputError(f"the server {self._url} gives no log-probabilities for a prompt")
        texts = [prompt, *(prompt + option for option in options)]
        batches = (texts[first : first + BATCH] for first in range(0, len(texts), BATCH))
        alone, *joined = (echo for batch in batches for echo in self._echo(batch))
        totals = []
        for echo in joined:
            shared = 0
            while shared < min(len(alone), len(echo)) and alone[shared][0] == echo[shared][0]:
                shared += 1
            totals.append(float(sum(score for _, score in echo[shared:])))
        return totals

    def best(
        self, prompt: str, options: Sequence[str], log_can: Sequence[float] | None = None
    ) -> int:
        weights = checked_weights(options, log_can)
        return int(np.argmax(self.bounds(prompt, options, weights).log_probs + weights))

    def bounds(self, prompt: str, options: Sequence[str], log_can: Array) -> Bounds:
        """Only the options that may win are scored. Whole lines exclude each other, so none of the
        rest can have more than those leave over."""
        exact = np.isfinite(log_can)
        scores = np.zeros(len(options))
        scores[exact] = self.log_probs(prompt, [options[i] for i in np.flatnonzero(exact).tolist()])
        if all(option.endswith("\n") for option in options):
            scores[~exact] = math.log(max(1.0 - np.exp(scores[exact]).sum(), 1e-9))
        return Bounds(scores, exact)

    def choices(
        self, prefix: str, questions: Sequence[str], answers: Sequence[str]
    ) -> list[list[float]]:
        return [self.log_probs(prefix + question, answers) for question in questions]

    def sample(
        self, prompt: str, count: int, temperature: float, seed: int, code: bool = False
    ) -> list[str]:
        """One request each, since not every server takes `n`."""

        def one(each: int) -> str:
            if code:
                return self._generate(prompt, temperature, each, CODE_TOKENS, code=True)[0]
            return self._complete(prompt, temperature, each)

        with ThreadPoolExecutor(PARALLEL) as pool:
            return list(pool.map(one, range(seed * count, (seed + 1) * count)))

    def write(
        self,
        prompt: str,
        may_begin: Callable[[str], bool],
        floor: float,
        source: str = "",
        temperature: float = 1.0,
    ) -> Mapping[str, float]:
        drafts = Counter(filter(may_begin, self.sample(prompt, DRAFTS, DRAFT_TEMPERATURE, 0)))
        return {line: count / DRAFTS for line, count in drafts.items()}

    def is_word(self, word: str) -> bool:
        """Its vocabulary is not known here, so it is left to judge slips itself."""
        return True

    def fork(self) -> "ServerModel":
        return self

    def warm(self, role: str, prompt: str) -> None:
        """The server keeps its own cache."""

    def _only_model(self) -> str:
        served = self._ask("models", None, lambda reply: [m["id"] for m in reply["data"]], PROBE_S)
        if len(served) != 1:
            some = ", ".join(map(str, served[:8])) or "none"
            raise BadInputError(f"name a model, as in {self._url}#NAME; the server has: {some}")
        return str(served[0])

    def _choose_endpoint(self) -> None:
        """Completions, if they go on with the text: Ollama's wrap it in the chat template."""
        declined = {}
        for chat in (False, True):
            self._chat = chat
            try:
                if PROBE_GOES_ON in self._generate(PROBE, 0.0, 0, 2)[0].lower() or chat:
                    return
            except _DeclinedError as error:
                declined[chat] = error
        self._chat = False
        if False in declined:
            raise declined[False]

    def _echoes(self, extra_tokens: int) -> bool:
        """Some servers will not echo without writing a token, and some only score their own."""
        self._extra_tokens = extra_tokens
        try:
            echoes = self._echo([PROBE, PROBE])
        except _DeclinedError:
            return False
        return all(
            "".join(token for token, _ in echo).endswith(PROBE.split()[-1]) for echo in echoes
        )

    def _echo(self, texts: list[str]) -> list[list[tuple[str, float]]]:
        """Each text's tokens with their log-probabilities. The first token has none."""

        def read(reply: Any) -> list[list[tuple[str, float]]]:
            echoes = []
            for choice, _ in zip(
                sorted(reply["choices"], key=lambda c: c["index"]), texts, strict=True
            ):
                found = choice["logprobs"]
                scores = [0.0, *map(float, found["token_logprobs"][1:])]
                if not all(score <= 0.0 for score in scores):
                    raise ValueError
                echo = list(zip(map(str, found["tokens"]), scores, strict=True))
                echoes.append(echo[: len(echo) - self._extra_tokens])
            return echoes

        request = {"prompt": texts, "echo": True, "logprobs": 1, "max_tokens": self._extra_tokens}
        request |= {"ignore_eos": True} if self._extra_tokens else {"stop": ["\n"]}
        return self._ask("completions", request, read)

    def _complete(self, prompt: str, temperature: float, seed: int) -> str:
        text, cut_off = self._generate(prompt, temperature, seed, MAX_TOKENS)
        line, ended, _ = text.partition("\n")
        return "\n" if cut_off and not ended else f" {line.strip()}\n"

    def _generate(
        self, prompt: str, temperature: float, seed: int, limit: int, code: bool = False
    ) -> tuple[str, bool]:
        request: dict[str, Any] = {"max_tokens": limit, "temperature": temperature, "seed": seed}
        if self._chat:
            content = f"{FINISH if code else CONTINUE}\n\n{prompt}"
            request["messages"] = [{"role": "user", "content": content}]
        else:
            request |= {"prompt": prompt, "stop": ["\ndef ", "\n#"]}
        request |= {} if code else {"stop": ["\n"]}

        def read(reply: Any) -> tuple[str, bool]:
            choice = reply["choices"][0]
            text = (choice["message"]["content"] or "") if self._chat else choice["text"]
            return text.lstrip(" "), choice.get("finish_reason") == "length"

        return self._ask("chat/completions" if self._chat else "completions", request, read)

    def _ask(
        self, path: str, body: Any, read: Callable[[Any], Answer], timeout_s: float = ANSWER_S
    ) -> Answer:
        data = body and json.dumps({"model": self.name, **body}).encode()
        try:
            request = urllib.request.Request(
                f"{self._url}/{path}", data, {"Content-Type": "application/json"}
            )
            if self._key:
                request.add_unredirected_header("Authorization", f"Bearer {self._key}")
            with urllib.request.urlopen(request, timeout=timeout_s) as response:
                content = response.read()
        except urllib.error.HTTPError as error:
            said = " ".join(error.read(4096).decode(errors="replace").split())
            if error.code in (401, 403):
                raise FaultError(
                    f"the server {self._url} answers {error.code}; check {KEY_VARIABLE}"
                ) from None
            said = said.replace(self._key, "[key]") if self._key else said
            raise (FaultError if error.code in PASSING else _DeclinedError)(
                f"the server {self._url} answers {error.code}: {said[:200]}"
            ) from None
        except (OSError, HTTPException, ValueError) as error:
            why = getattr(error, "reason", None) or type(error).__name__
            raise FaultError(f"the server {self._url} cannot be reached: {why}") from None
        try:
            return read(json.loads(content))
        except (AttributeError, LookupError, TypeError, ValueError):
            raise _DeclinedError(
                f"the server {self._url} gave no usable answer to {path}"
            ) from None
