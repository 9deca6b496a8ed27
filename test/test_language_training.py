"""The adapter's examples, its training, and a lab's file of phrases."""

import itertools
import random
import re
import shutil

import peft
import pytest
import torch
import transformers

from benchmarks.lab import ROOT
from saycan_ros.cli.main import main
from saycan_ros.core.errors import BadInputError
from saycan_ros.evaluation.calibration import threshold
from saycan_ros.evaluation.suites import kitchen_episodes
from saycan_ros.language import DEFAULT_MODEL, adapter, fetch_model, load_model, prompts, syntax
from saycan_ros.language.grounding import words_of
from saycan_ros.language.training import lora, steps
from saycan_ros.language.training.examples import examples
from saycan_ros.language.training.goals import Requests
from saycan_ros.language.training.lexicon import Lexicon
from saycan_ros.language.training.own_phrases import OwnPhrases, load_phrases
from saycan_ros.language.training.recipe import Recipe, train

SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"
UNSEEN = (
    r"different (corner|side)|^all .* is .*color\)|stacked at|a (\w+ )?(line|row)\b"
    r"|corner \((near|far)|is (\d+ cm )?(left of|right of|behind|in front of)"
)
KITCHEN = ROOT.parent / "shared/data/saycan/saycan_initial_condition_for_dataset_v0.tsv"


def requests(count, hold_out=False, own=()):
    grammar, rng = Requests(Lexicon(), hold_out, own), random.Random(0)
    return [grammar.draw(rng) for _ in range(count)]


def test_every_generated_goal_is_in_the_goal_language():
    for words, goal in requests(2000):
        assert syntax.is_answer(f" {goal}\n"), goal
        assert not re.search(r"[][{}|+]|\d\*", words), words


def test_holding_out_leaves_none_of_the_unseen_kinds():
    def unseen(hold_out):
        clauses = (c for _, goal in requests(3000, hold_out) for c in goal.split("; "))
        return [
            clause
            for clause in clauses
            if re.search(UNSEEN, re.sub(r" \(same color as .*?\)", "", clause))
        ]

    assert unseen(True) == []
    assert len(unseen(False)) > 200


def test_the_stream_repeats_with_its_seed_and_teaches_the_skills(skills):
    def stream(count):
        return list(
            itertools.islice(
                examples(lexicon := Lexicon(), Requests(lexicon, False), skills, 3), count
            )
        )

    assert stream(200) == stream(300)[:200]
    lexicon, rng = Lexicon(), random.Random(0)
    verbs = {steps.draw(skills, lexicon, rng)[1].split()[0] for _ in range(300)}
    assert {"put", "place", "open", "pick", "done"} <= verbs


def test_a_few_steps_teach_a_labs_phrase_and_merging_equals_peft(skills, tmp_path, monkeypatch):
    monkeypatch.setattr(lora, "BATCH_TOKENS", 48)
    monkeypatch.setattr(lora, "WARM_UP_STEPS", 1)
    monkeypatch.setattr("saycan_ros.language.training.goals.OWN_SHARE", 1.0)
    own = OwnPhrases(phrases=("zap it => thing is out",))
    assert len(list(train(Recipe(SMALL, None, 4, 2e-3, own=own), skills, tmp_path))) == 4
    prompt, answer = prompts.START + prompts.goal_question("zap it"), " thing is out\n"
    model = load_model(SMALL, "float32", tmp_path)
    (tuned,) = model.log_probs(prompt, [answer])

    base = transformers.AutoModelForCausalLM.from_pretrained(fetch_model(SMALL), dtype="float32")
    network, tokens = peft.PeftModel.from_pretrained(base, tmp_path), model.encode(prompt + answer)

    def plain():
        with torch.no_grad():
            rows = network(torch.tensor([tokens])).logits[0].log_softmax(-1)
        return sum(
            rows[at - 1, tokens[at]].item() for at in range(len(model.encode(prompt)), len(tokens))
        )

    assert tuned == pytest.approx(plain(), abs=1e-3)
    with network.disable_adapter():
        assert tuned > plain() + 3


def test_the_shipped_adapter_is_small_and_goes_only_with_its_model():
    assert sum(path.stat().st_size for path in adapter.SHIPPED.iterdir()) < 20e6
    assert adapter.choose(DEFAULT_MODEL, "auto") == adapter.SHIPPED
    assert adapter.choose(SMALL, "auto") is adapter.choose(DEFAULT_MODEL, "none") is None
    with pytest.raises(BadInputError, match=f"was made for {DEFAULT_MODEL}"):
        adapter.choose(SMALL, "shipped")


def test_a_damaged_or_foreign_adapter_is_named(tmp_path):
    with pytest.raises(BadInputError, match=r"has no saycan\.json"):
        adapter.choose(DEFAULT_MODEL, str(tmp_path))
    with pytest.raises(BadInputError, match="did not load"):
        load_model(SMALL, adapter=adapter.SHIPPED)
    folder = shutil.copytree(adapter.SHIPPED, tmp_path / "cut")
    (folder / adapter.WEIGHTS).write_bytes((folder / adapter.WEIGHTS).read_bytes()[:5000])
    with pytest.raises(BadInputError, match="cut did not load"):
        load_model(SMALL, adapter=folder)


def test_the_manuals_phrase_file_loads_however_it_was_saved(tmp_path):
    text = re.search(r"```yaml\n(.*?)```", (ROOT / "docs/language.md").read_text(), re.DOTALL)[1]
    (tmp_path / "clean").write_text(text)
    (tmp_path / "windows").write_text(
        text.replace("\n", "\r\n").replace("quarantine", "Quarantine"), "utf-8-sig", newline=""
    )
    own = load_phrases(tmp_path / "clean")
    assert own == load_phrases(tmp_path / "windows")
    assert any("quarantine" in words for words, _ in requests(50, own=own.phrases))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("phrase: []", "phrase: unknown key"),
        ("phrases: [tidy up]", "is not 'WORDS => GOAL'"),
        ("phrases: [tidy up => make it neat]", "is not 'WORDS => GOAL'"),
        ("phrases: ['bin {thng} => {thng} is out']", "unknown slot 'thng'"),
        ("names: [jig/]", "empty name"),
    ],
)
def test_a_wrong_phrase_file_is_refused_before_any_training(tmp_path, capsys, content, cause):
    (tmp_path / "own.yaml").write_text(content)
    assert (
        main(["adapt", "--phrases", str(tmp_path / "own.yaml"), "--out", str(tmp_path / "out")])
        == 2
    )
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_adapt_overwrites_nothing(tmp_path, capsys):
    (tmp_path / "precious").touch()
    assert main(["adapt", "--out", str(tmp_path)]) == 2
    assert "is not empty" in capsys.readouterr().err


def test_the_conformal_threshold_covers_new_requests():
    rng, covered = random.Random(0), 0
    for _ in range(2000):
        *known, new = (rng.betavariate(4, 1) for _ in range(50))
        covered += new >= threshold(known, 0.9)
    assert covered / 2000 == pytest.approx(0.9, abs=0.02)


@pytest.mark.skipif(
    not KITCHEN.exists(), reason="needs SayCan's instructions, which are not shipped"
)
def test_the_kitchens_instructions_are_never_drawn():
    published = {tuple(words_of(episode.instruction)) for episode in kitchen_episodes(KITCHEN)}
    drawn = {tuple(words_of(words)) for words, _ in requests(20000)}
    assert not published & drawn
