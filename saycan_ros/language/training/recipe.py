"""From a recipe to an adapter's folder."""

import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from safetensors.torch import save_file

from saycan_ros.core.errors import BadInputError
from saycan_ros.core.skill import Skills
from saycan_ros.language import adapter
from saycan_ros.language.grounding import words_of
from saycan_ros.language.hub import fetch
from saycan_ros.language.training.examples import examples
from saycan_ros.language.training.goals import SLOT, Requests
from saycan_ros.language.training.lexicon import Lexicon
from saycan_ros.language.training.lora import Trainer
from saycan_ros.language.training.own_phrases import OwnPhrases

SAVE_EVERY = 50


@dataclass(frozen=True)
class Recipe:
    base: str
    start: Path | None
    """An adapter to go on from."""
    steps: int
    rate: float
    seed: int = 0
    hold_out: bool = False
    own: OwnPhrases = field(default_factory=OwnPhrases)

    def __str__(self) -> str:
        own = f", {len(self.own.phrases)} own phrases" if self.own.phrases else ""
        kinds = "the unseen kinds held out" if self.hold_out else "all kinds"
        return f"{self.steps} steps at rate {self.rate:g}, seed {self.seed}, {kinds}{own}"


def train(recipe: Recipe, skills: Skills, out: Path) -> Iterator[float]:
    """Yields each step's loss. From the first save on, `out` is a whole adapter to go on from."""
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInputError(f"{out}: {error.strerror}") from error
    if recipe.start and not recipe.steps:
        shutil.copytree(recipe.start, out, dirs_exist_ok=True)
        return
    lexicon = Lexicon(recipe.own.names)
    stream = examples(
        lexicon, Requests(lexicon, recipe.hold_out, recipe.own.phrases), skills, recipe.seed
    )
    before = recipe.start and adapter.read_card(recipe.start)
    goals = (SLOT.sub("", phrase.partition("=>")[2]) for phrase in recipe.own.phrases)
    words = sorted({*words_of(" ".join(goals)), *(before.words if before else ())})
    trainer = Trainer(fetch(recipe.base), recipe.start, recipe.seed)
    for done, loss in enumerate(trainer.train(stream, recipe.steps, recipe.rate), 1):
        if done % SAVE_EVERY == 0 or done == recipe.steps:
            stage = str(recipe) + ("" if done == recipe.steps else f", stopped at {done}")
            card = adapter.Card(
                base=recipe.base, skills=tuple(skill.name for skill in skills),
                threshold=adapter.UNCALIBRATED, words=tuple(words),
                recipe=(*(before.recipe if before else ()), stage),
            )  # fmt: skip
            _save(trainer, card, out)
        yield loss


def _save(trainer: Trainer, card: adapter.Card, out: Path) -> None:
    config = trainer.config()
    config.base_model_name_or_path = card.base
    with tempfile.TemporaryDirectory(dir=out) as folder:
        drafts = Path(folder)
        save_file(trainer.weights(), drafts / adapter.WEIGHTS)
        config.save_pretrained(drafts)
        card.save(drafts)
        for name in (adapter.WEIGHTS, adapter.CONFIG, adapter.CARD):
            (drafts / name).replace(out / name)
