"""JSON over HTTP to a model's server. The key goes to that address, and into no message."""

import json
import os
import urllib.error
import urllib.request
from collections.abc import Callable
from http.client import HTTPException
from typing import Any, TypeVar

from saycan_ros.core.errors import BadInputError, FaultError

KEY_VARIABLE = "SAYCAN_API_KEY"
ANSWER_S = 300.0
PASSING = (408, 429, 502, 503, 504)
"""Statuses that say nothing of what the server can do."""

Answer = TypeVar("Answer")


class DeclinedError(FaultError):
    """The server is there, and will not do this."""


class Endpoint:
    def __init__(self, address: str) -> None:
        if "@" in address or "?" in address:  # It is logged, so it may hold no secret.
            raise BadInputError(
                f"a server's address may hold no login or query; put its key in {KEY_VARIABLE}"
            )
        self.url, self._key = address.rstrip("/"), os.environ.get(KEY_VARIABLE, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise BadInputError(f"{KEY_VARIABLE} holds characters that no key has")

    def ask(
        self, path: str, body: Any, read: Callable[[Any], Answer], timeout_s: float = ANSWER_S
    ) -> Answer:
        """Without a `body`, it is a GET. A reply that `read` cannot use counts as declined."""
        data = body and json.dumps(body).encode()
        try:
            request = urllib.request.Request(
                f"{self.url}/{path}", data, {"Content-Type": "application/json"}
            )
            if self._key:
                request.add_unredirected_header("Authorization", f"Bearer {self._key}")
            with urllib.request.urlopen(request, timeout=timeout_s) as response:
                content = response.read()
        except urllib.error.HTTPError as error:
            said = " ".join(error.read(4096).decode(errors="replace").split())
            if error.code in (401, 403):
                raise FaultError(
                    f"the server {self.url} answers {error.code}; check {KEY_VARIABLE}"
                ) from None
            said = said.replace(self._key, "[key]") if self._key else said
            raise (FaultError if error.code in PASSING else DeclinedError)(
                f"the server {self.url} answers {error.code}: {said[:200]}"
            ) from None
        except (OSError, HTTPException, ValueError) as error:
            why = getattr(error, "reason", None) or type(error).__name__
            raise FaultError(f"the server {self.url} cannot be reached: {why}") from None
        try:
            return read(json.loads(content))
        except (AttributeError, LookupError, TypeError, ValueError):
            raise DeclinedError(f"the server {self.url} gave no usable answer to {path}") from None
