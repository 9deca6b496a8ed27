"""One contract for every Backend, and what is particular to encoder-decoders and to servers."""

import math
import socket
import subprocess
import sys
import time
import traceback
from pathlib import Path

import mock_server
import numpy as np
import pytest
import torch
import transformers
from mock_server import serving

from saycan_ros.core.decision import Situation
from saycan_ros.core.errors import BadInputError, FaultError
from saycan_ros.core.scene import Scene, Thing
from saycan_ros.core.skill import DONE
from saycan_ros.language import fetch_model, load_language, load_model
from saycan_ros.language.endpoint import KEY_VARIABLE
from saycan_ros.language.say import Sampling, sampled
from saycan_ros.settings.parameters import LanguageParameters

SMALL, T5 = "HuggingFaceTB/SmolLM2-135M-Instruct", "google/flan-t5-small"
PROMPT = "Q: What color is grass?\nA: green\nQ: What color is a ripe banana?\nA:"
OPTIONS = [" purple\n", " yellow\n", " yellow and black stripes\n", " a red cup\n", " yellow and"]
KEY = "sk-very-secret"


@pytest.fixture(scope="module")
def local():
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield load_model(SMALL)
    torch.set_num_threads(threads)


@pytest.fixture(scope="module", params=["causal", "encoder-decoder", "server"])
def backend(request, local):
    if request.param == "server":
        with serving(local) as server:
            yield load_model(server.url)
    else:
        yield local if request.param == "causal" else load_model(T5)


def test_best_and_bounds_agree_with_scoring_all(backend):
    scores = np.array(backend.log_probs(PROMPT, OPTIONS))
    assert scores[1] > scores[2]
    for log_can in ([0.0] * 5, [0.0, -math.inf, -1.0, 0.0, -30.0]):
        best = int(np.argmax(scores + log_can))
        assert backend.best(PROMPT, OPTIONS, log_can) == best
        bounds, exact = backend.bounds(PROMPT, OPTIONS, np.array(log_can))
        assert exact[best]
        assert bounds[exact] == pytest.approx(scores[exact], abs=1e-3)
        assert (bounds >= scores - 1e-3).all()


def test_choices_differ_as_their_log_probabilities_do(backend):
    ((first, second),) = backend.choices(PROMPT[:-3], ["\nA:"], [" yellow", " blue"])
    yellow, blue = backend.log_probs(PROMPT, [" yellow", " blue"])
    assert first - second == pytest.approx(yellow - blue, abs=1e-3)


def test_samples_are_lines_that_a_seed_repeats_and_writing_keeps_to_a_grammar(backend):
    lines = backend.sample(PROMPT, 2, 0.7, 1)
    assert lines == backend.fork().sample(PROMPT, 2, 0.7, 1)
    assert [line.index("\n") + 1 for line in lines] == [len(line) for line in lines]
    written = backend.write(PROMPT, lambda text: not text.startswith(" y"), 0.01)
    assert all(line.endswith("\n") and not line.startswith(" y") for line in written)
    assert 0 < sum(written.values()) <= 1


def test_bad_options_are_named(backend):
    for options, log_can, cause in (([], [], "no options"), ([" a"], [0, 0], "1 options but 2")):
        with pytest.raises(BadInputError, match=cause):
            backend.best(PROMPT, options, log_can)


def test_an_encoder_decoder_equals_plain_passes():
    folder, expected = fetch_model(T5), []
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    network = transformers.AutoModelForSeq2SeqLM.from_pretrained(folder)
    for option in OPTIONS:
        labels = tokenizer.encode(option.strip(), add_special_tokens=option.endswith("\n"))
        with torch.no_grad():
            loss = network(
                torch.tensor([tokenizer.encode(PROMPT)]), labels=torch.tensor([labels])
            ).loss
        expected.append(-loss.item() * len(labels))
    assert load_model(T5).log_probs(PROMPT, OPTIONS) == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize(("habit", "joint"), [("SCORES", " "), ("MUST_WRITE", "")])
def test_a_scoring_server_gives_the_local_models_scores(local, habit, joint):
    with serving(local, getattr(mock_server, habit)) as server:
        remote = load_model(server.url).log_probs(PROMPT + joint, ["yellow", "red"])
    assert remote == pytest.approx(local.log_probs(PROMPT + joint, ["yellow", "red"]), abs=1e-3)


def counted_say(model, skills):
    options = [skills["home"].step(), DONE]
    return sampled(model, "Step: go home\n" * 4 + "Step:", options, [1.0, 1.0], Sampling(2, 0.1))


@pytest.mark.parametrize("habit", ["REFUSES_ECHO", "IGNORES_ECHO", "NO_LOGPROBS", "CHAT_ONLY"])
def test_a_server_that_cannot_score_is_sampled_and_no_score_is_made_up(local, skills, habit):
    with serving(local, getattr(mock_server, habit)) as server:
        language = load_language(LanguageParameters(model=server.url), skills)
        assert language.sampling
        with pytest.raises(BadInputError, match="no log-probabilities"):
            language.model.log_probs(PROMPT, OPTIONS)
        say = counted_say(language.model, skills)
    assert [(score.probability, score.counted) for score in say] == [(1.0, True), (0.0, True)]


def test_a_server_that_wraps_completions_in_a_chat_template_is_asked_by_chat():
    with serving(None, mock_server.WRAPS) as server:
        assert load_model(server.url).sample(PROMPT, 1, 0.7, 0) == [" /v1/chat/completions\n"]


def test_a_chat_model_that_thinks_first_is_refused_at_the_start():
    with serving(None, mock_server.THINKS) as server, pytest.raises(BadInputError, match="thinks"):
        load_model(server.url)


def test_a_server_that_declines_everything_is_quoted_for_each_endpoint():
    with serving(None) as server:
        server.broken = 400
        with pytest.raises(BadInputError, match=r"for completions, .* 400.*for chat, .* 400"):
            load_model(f"{server.url}#small")


def test_a_server_that_stops_scoring_is_a_fault(local, skills):
    with serving(local) as server:
        language = load_language(LanguageParameters(model=server.url), skills)
        server.habit = mock_server.NO_LOGPROBS
        with pytest.raises(FaultError, match="no usable answer"):
            language.say(Situation("rest", (), Scene((Thing("cup"),))), [DONE], [1.0])


@pytest.mark.parametrize("status", [401, 429])
def test_the_key_reaches_the_server_and_no_message(local, monkeypatch, status):
    monkeypatch.setenv(KEY_VARIABLE, f"{KEY}\n")
    with serving(local) as server:
        server.broken = status
        with pytest.raises(BadInputError, match=str(status)) as raised:
            load_model(server.url)
    assert server.keys == [f"Bearer {KEY}"]
    assert KEY not in "".join(traceback.format_exception(raised.value))


def test_the_key_does_not_follow_a_redirect(local, monkeypatch):
    monkeypatch.setenv(KEY_VARIABLE, KEY)
    with serving(local) as server, serving(local) as elsewhere:
        server.broken, server.moved_to = 302, f"{elsewhere.url}/models"
        with pytest.raises(BadInputError):
            load_model(server.url)
    assert set(elsewhere.keys) == {None}


def test_an_address_with_a_secret_or_with_several_models_is_refused(local):
    with serving(local) as server:
        for url in (server.url.replace("//", f"//me:{KEY}@"), f"{server.url}?key={KEY}"):
            with pytest.raises(BadInputError, match=KEY_VARIABLE) as raised:
                load_model(url)
            assert KEY not in str(raised.value)
        assert not server.keys
        server.names = ["small", "large"]
        with pytest.raises(BadInputError, match="#NAME; the server has: small, large"):
            load_model(server.url)
        assert load_model(f"{server.url}#large").name == "large"


def test_transformers_serve_is_probed_and_sampled(skills, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    folder = fetch_model(SMALL)
    command = [
        Path(sys.executable).with_name("transformers"),
        "serve",
        folder,
        "--host",
        "127.0.0.1",
        "--port",
        str(port),
        "--dtype",
        "float32",
    ]
    with (
        (tmp_path / "log").open("w") as log,
        subprocess.Popen(command, stdout=log, stderr=log) as server,
    ):
        try:
            while socket.socket().connect_ex(("127.0.0.1", port)):
                assert server.poll() is None, (tmp_path / "log").read_text()
                time.sleep(0.3)
            model = load_model(f"http://127.0.0.1:{port}/v1#{folder}")
            assert not model.scores
            assert counted_say(model, skills)[0].probability == 1.0
        finally:
            server.kill()
