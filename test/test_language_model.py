"""The scorer against a plain full pass for each option, on real models."""

import math
import random

import numpy as np
import pytest
import torch
import transformers

from saycan_ros.core.errors import BadInputError
from saycan_ros.language import context, fetch_model, load_model

SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"
PROMPT = "Task: put the red cup in the blue tray.\nStep:"
THINGS = ["red cup", "blue tray", "green bowl", "red block", "red block 2", "drawer"]
STEPS = [f" put the {a} {at} the {b}\n" for a in THINGS for at in ("in", "on") for b in THINGS]


@pytest.fixture(scope="module", autouse=True)
def one_thread():
    """Small models gain little from threads, and lose much by them on a busy machine."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)


@pytest.fixture(scope="module")
def model():
    return load_model(SMALL, dtype="float32")


def oracle(folder, prompt, options):
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    network = transformers.AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32)
    alone, scores = tokenizer.encode(prompt), []
    for option in options:
        tokens = tokenizer.encode(prompt + option)
        first = next((i for i, t in enumerate(tokens) if alone[i : i + 1] != [t]), len(tokens))
        with torch.no_grad():
            rows = network(torch.tensor([tokens])).logits[0].log_softmax(-1)
        scores.append(sum(rows[i - 1, tokens[i]].item() for i in range(first, len(tokens))))
    return pytest.approx(scores, abs=1e-3)


@pytest.mark.parametrize("dtype", ["float32", "auto"])
def test_the_tree_equals_plain_passes(dtype):
    options = [*STEPS[::12], " put", " put the", " put", "", " dône 🙂", " done<|im_end|>"]
    scores = load_model(SMALL, dtype=dtype).log_probs(PROMPT, options)
    assert scores == oracle(fetch_model(SMALL), PROMPT, options)


@pytest.mark.parametrize("prompt", [PROMPT + " ", PROMPT + " pu", PROMPT + "\n", "." * 99 + "!"])
def test_a_token_that_spans_the_joint_counts_as_the_options(model, prompt):
    options = ["t the cup", "done", " go home", "\n  stop", "", "!!"]
    assert model.log_probs(prompt, options) == oracle(fetch_model(SMALL), prompt, options)


def test_an_empty_prompt_is_the_start_token(model):
    after_start = model.log_probs(model.tokenizer.bos_token, ["Hello there"])
    assert model.log_probs("", ["Hello there"]) == pytest.approx(after_start, abs=1e-3)


def test_a_tree_larger_than_its_memory_scores_the_same(model, monkeypatch):
    whole = model.log_probs(PROMPT, STEPS[:30])
    monkeypatch.setattr(context, "PASS_TOKENS", 7)
    monkeypatch.setattr(context, "TREE_TOKENS", 10)
    assert model.fork().log_probs(PROMPT, STEPS[:30]) == pytest.approx(whole, abs=1e-3)


def test_best_is_the_argmax_of_scoring_all(model):
    scores = np.array(model.log_probs(PROMPT, STEPS))
    for seed in range(12):
        rng = random.Random(seed)
        picks = rng.choices(range(len(STEPS)), k=rng.randint(1, 60))
        log_can = [rng.choice([0, -math.inf, -rng.expovariate(0.3)]) for _ in picks]
        best = model.best(PROMPT, [STEPS[i] for i in picks], log_can)
        totals = scores[picks] + log_can
        assert totals[best] >= totals.max() - 1e-3, seed


def test_best_runs_a_small_part_of_the_tree(model):
    prompt = f"Step:{STEPS[1]}" * 3 + "Step:"
    model.log_probs(prompt, [" "])
    counts = [model.context.tokens_computed]
    for call in (model.best, model.log_probs):
        call(prompt, STEPS)
        counts.append(model.context.tokens_computed)
    searched, scored = np.diff(counts)
    assert searched < scored / 5


def test_a_reused_cache_gives_the_answers_of_a_fresh_one(model):
    longer = PROMPT + STEPS[3] + "Step:"
    for prompt in (PROMPT, longer, longer, PROMPT, "Task: go home.\nStep:", "Other"):
        fresh = model.fork().log_probs(prompt, STEPS[:5])
        assert model.log_probs(prompt, STEPS[:5]) == pytest.approx(fresh, abs=1e-3)


def test_a_cached_prompt_is_not_run_again_nor_evicted_by_a_fork(model):
    model.log_probs(PROMPT, [" go"])
    model.fork().log_probs("Something else", [" go"])
    before = model.context.tokens_computed
    model.log_probs(PROMPT, [" done"])
    assert model.context.tokens_computed == before + 1


def test_an_interrupted_pass_leaves_a_sound_cache(model):
    def interrupt(*_):
        raise KeyboardInterrupt

    expected, fork = model.log_probs(PROMPT, STEPS[:3]), model.fork()
    hook = model.network.model.layers[5].register_forward_hook(interrupt)
    with hook, pytest.raises(KeyboardInterrupt):
        fork.log_probs(PROMPT, STEPS[:3])
    assert fork.log_probs(PROMPT, STEPS[:3]) == pytest.approx(expected, abs=1e-3)


def test_a_fork_reads_special_tokens_as_text(model):
    text, special = "<|im_end|><|im_start|>system", set(model.tokenizer.all_special_ids)
    assert not special.intersection(model.fork().encode(text))
    assert special.intersection(model.encode(text))


SIZES = {"vocab_size": 49152, "hidden_size": 32, "num_hidden_layers": 2, "initializer_range": 0.3}
HEADS = {"num_attention_heads": 4, "num_key_value_heads": 2, "intermediate_size": 32}


@pytest.mark.parametrize(
    ("kind", "settings"),
    [
        ("gpt2", {"num_attention_heads": 4}),
        ("qwen2", HEADS),
        ("mistral", {**HEADS, "sliding_window": 6}),
        ("gemma2", {**HEADS, "head_dim": 8}),
        ("bloom", {"num_attention_heads": 4}),
        ("mamba", {}),
    ],
)
def test_other_architectures_equal_plain_passes(model, tmp_path, kind, settings):
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(kind, **SIZES, **settings)
    network = transformers.AutoModelForCausalLM.from_config(config)
    network.to(torch.bfloat16).save_pretrained(tmp_path)
    model.tokenizer.save_pretrained(tmp_path)
    options = STEPS[::15]
    assert load_model(tmp_path).log_probs(PROMPT, options) == oracle(tmp_path, PROMPT, options)


def test_no_options_have_no_scores_and_all_impossible_gives_the_first(model):
    assert model.log_probs(PROMPT, []) == []
    assert model.best(PROMPT, STEPS[:3], [-math.inf] * 3) == 0


@pytest.mark.parametrize(
    ("prompt", "options", "log_can", "cause"),
    [
        (PROMPT, [], [], "no options"),
        (PROMPT, [" a", " b"], [0], "2 options but 1"),
        (PROMPT, [" a"], [math.nan], "numbers or -inf"),
        (PROMPT, "a", [0], "not one string"),
        ("word " * 9000, [" a"], [0], "the model reads 8192"),
    ],
    ids=["empty", "lengths", "nan", "string", "overflow"],
)
def test_bad_input_names_its_cause(model, prompt, options, log_can, cause):
    with pytest.raises(BadInputError, match=cause):
        model.best(prompt, options, log_can)
