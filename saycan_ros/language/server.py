"""A model behind an OpenAI-compatible server. It is asked at the start what it can do."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np

from saycan_ros.core.errors import BadInputError, FaultError
from saycan_ros.core.geometry import Array
from saycan_ros.language.backend import Bounds, checked_weights, require_list
from saycan_ros.language.endpoint import DeclinedError, Endpoint

PROBE_S = 10.0
BATCH, PARALLEL = 64, 4
MAX_TOKENS, CODE_TOKENS = 96, 400
DRAFTS, DRAFT_TEMPERATURE = 5, 0.7
CONTINUE = "Continue the text. Reply with the rest of its last line, and nothing else."
FINISH = "Finish the last function of this file. Reply with that whole function alone."
PROBE, PROBE_TOKENS = "one, two, three, four, five,", 12
"""A text, and the most tokens that it has unless a server wraps it in a chat template."""
PROBE_ANSWER_TOKENS = 4


class _Reply(NamedTuple):
    text: str
    cut_off: bool
    prompt_tokens: int


class ServerModel:
    def __init__(self, model_id: str) -> None:
        address, _, name = model_id.partition("#")
        self._server = Endpoint(address)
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
            raise BadInputError(
                f"the server {self._server.url} gives no log-probabilities for a prompt"
            )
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
                return self._generate(prompt, temperature, each, CODE_TOKENS, code=True).text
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
        served = self._server.ask("models", None, lambda r: [m["id"] for m in r["data"]], PROBE_S)
        if len(served) != 1:
            some = ", ".join(map(str, served[:8])) or "none"
            raise BadInputError(
                f"name a model, as in {self._server.url}#NAME; the server has: {some}"
            )
        return str(served[0])

    def _choose_endpoint(self) -> None:
        """Completions, if they take the text as it is: Ollama's wrap it in the chat template."""
        refusal = ""
        try:
            if self._generate(PROBE, 0.0, 0, PROBE_ANSWER_TOKENS).prompt_tokens <= PROBE_TOKENS:
                return
        except DeclinedError as error:
            refusal = str(error)
        self._chat = True
        try:
            text = self._generate(PROBE, 0.0, 0, PROBE_ANSWER_TOKENS).text
        except DeclinedError as error:
            self._chat = False
            if refusal:
                raise DeclinedError(f"for completions, {refusal}; for chat, {error}") from None
            return
        if not text.strip() or text.startswith("<think>"):
            raise BadInputError(
                f"the model {self.name} does not begin with its answer; if it thinks first, "
                "turn that off on the server, or serve another"
            )

    def _echoes(self, extra_tokens: int) -> bool:
        """Some servers will not echo without writing a token, and some only score their own."""
        self._extra_tokens = extra_tokens
        try:
            echoes = self._echo([PROBE, PROBE])
        except DeclinedError:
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
        return self._server.ask("completions", {"model": self.name, **request}, read)

    def _complete(self, prompt: str, temperature: float, seed: int) -> str:
        text, cut_off, _ = self._generate(prompt, temperature, seed, MAX_TOKENS)
        line, ended, _ = text.partition("\n")
        return "\n" if cut_off and not ended else f" {line.strip()}\n"

    def _generate(
        self, prompt: str, temperature: float, seed: int, limit: int, code: bool = False
    ) -> _Reply:
        request: dict[str, Any] = {"max_tokens": limit, "temperature": temperature, "seed": seed}
        if self._chat:
            content = f"{FINISH if code else CONTINUE}\n\n{prompt}"
            request["messages"] = [{"role": "user", "content": content}]
        else:
            request |= {"prompt": prompt, "stop": ["\ndef ", "\n#"]}
        request |= {} if code else {"stop": ["\n"]}

        def read(reply: Any) -> _Reply:
            choice = reply["choices"][0]
            text = (choice["message"]["content"] or "") if self._chat else choice["text"]
            counted = int((reply.get("usage") or {}).get("prompt_tokens", 0))
            return _Reply(text.lstrip(" "), choice.get("finish_reason") == "length", counted)

        path = "chat/completions" if self._chat else "completions"
        return self._server.ask(path, {"model": self.name, **request}, read)
