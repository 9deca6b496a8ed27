"""Finding a model: from the cache with no network, and one-line errors."""

import json
import os
import socket
import subprocess
import sys

import pytest

from saycan_ros.core.errors import BadInputError
from saycan_ros.language import fetch_model, load_model

SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def python(code, **environment):
    return subprocess.run(
        [sys.executable, "-c", code],
        env={**os.environ, **environment},
        capture_output=True,
        text=True,
        check=False,
    )


def test_fetching_imports_no_torch():
    code = f"import sys, saycan_ros.language as l; l.fetch_model({SMALL!r}); print(*sys.modules)"
    modules = python(code).stdout.split()
    assert "huggingface_hub" in modules
    assert "torch" not in modules


def test_a_fetched_model_needs_no_network_and_prints_nothing(monkeypatch, capfd):
    fetch_model(SMALL)
    attempts = []
    monkeypatch.setattr(socket, "getaddrinfo", lambda *args, **_: attempts.append(args))
    monkeypatch.setattr(socket.socket, "connect", lambda *args: attempts.append(args))
    assert load_model(SMALL).best("One, two,", [" pear", " three"]) == 1
    assert not attempts
    assert not capfd.readouterr().out


def test_offline_and_not_fetched_says_so(tmp_path):
    code = f"from saycan_ros.language import fetch_model; fetch_model({SMALL!r})"
    last = python(code, HF_HUB_CACHE=str(tmp_path), HF_HUB_OFFLINE="1").stderr.splitlines()[-1]
    assert f"BadInputError: the model {SMALL} is not on this machine" in last


@pytest.mark.parametrize("name", ["", "not a model", "/no/such/folder"])
def test_an_invalid_name_is_bad_input(name):
    with pytest.raises(BadInputError, match="neither a folder nor a hub id"):
        fetch_model(name)


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ("{", "cannot read"),
        (json.dumps({"architectures": ["BertForMaskedLM"]}), "not a causal"),
        (json.dumps({"architectures": ["LlamaForCausalLM"]}), "has no tokenizer"),
    ],
)
def test_a_folder_without_a_causal_model_is_bad_input(tmp_path, config, cause):
    (tmp_path / "config.json").write_text(config)
    with pytest.raises(BadInputError, match=cause):
        fetch_model(tmp_path)
