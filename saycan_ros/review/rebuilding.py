"""Builds again what made a recorded decision, with any settings changed."""

from collections.abc import Callable, Mapping
from functools import cache

from saycan_ros.core.errors import BadInputError
from saycan_ros.core.record import Record
from saycan_ros.language import language_version, load_language
from saycan_ros.language.adapter import is_server
from saycan_ros.motion.robot import Robot
from saycan_ros.planning.decide import Decider
from saycan_ros.review.setup import recorded_profile, told
from saycan_ros.settings import parameters
from saycan_ros.settings.schema import Model, validated
from saycan_ros.skills import load_skills, skills_version
from saycan_ros.value import card, load_value
from saycan_ros.value.rules import RuleValue

CHANGEABLE = {
    "language": (*parameters.LanguageParameters.model_fields,),
    "value": ("value",),
    "planner": ("can_threshold", "progress_weight", "max_tries"),
    "perception": (
        *(parameters.PerceptionParameters.model_fields.keys() - {"robot", "watch_rate"}),
    ),
}


class Rebuilder:
    """`note` is told of each thing that is not as it was, though no change asked for that."""

    def __init__(self, changes: Mapping[str, object], note: Callable[[str], None]) -> None:
        known = sorted(name for names in CHANGEABLE.values() for name in names)
        for name in changes.keys() - known:
            raise BadInputError(f"a replay has no setting {name}; it has {', '.join(known)}")
        self._changes, self._note, self._skills = changes, cache(note), load_skills()
        self._language = cache(lambda settings: load_language(settings, self._skills))
        self._deciders: dict[tuple[str, bool], Decider] = {}
        self._robots: dict[str, Robot] = {}

    def changes(self, node: str) -> dict[str, object]:
        return {name: value for name, value in self._changes.items() if name in CHANGEABLE[node]}

    def settings(self, record: Record, node: str, kind: type[Model]) -> Model:
        """A list is changed by giving its items with commas."""
        recorded = told(record, node)["settings"]
        kept = {name: value for name, value in recorded.items() if name in kind.model_fields}
        changes = {
            name: [*filter(None, str(value).split(","))]
            if isinstance(kept.get(name), list)
            else value
            for name, value in self.changes(node).items()
        }
        return validated(kind, kept | changes, "setting")

    def robot(self, record: Record) -> Robot:
        if record.setup not in self._robots:
            self._robots[record.setup] = Robot(told(record, "urdf"), recorded_profile(record))
        return self._robots[record.setup]

    def decider(self, record: Record) -> Decider:
        if (key := (record.setup, record.real)) not in self._deciders:
            self._deciders[key] = self._build(record)
        return self._deciders[key]

    def _build(self, record: Record) -> Decider:
        language = self.settings(record, "language", parameters.LanguageParameters)
        if is_server(language.model) and "model" not in self._changes:
            # A bag must not be able to choose where the user's key is sent.
            raise BadInputError(f"the bag used a server; to use it, give --model {language.model}")
        value = self.settings(record, "value", parameters.ValueParameters).value
        limits = self.settings(record, "planner", parameters.PlannerParameters)
        chances = load_value(value, RuleValue(self.robot(record), self._skills), record.real)
        versions = {
            "language": language_version(language),
            "value": card.version(value, record.real),
            "planner": skills_version(self._skills),
        }
        for node, now in versions.items():
            asked = node != "planner" and self.changes(node)
            if not asked and (then := told(record, node).get("version")) != now:
                self._note(f"{node} was at version {then}, and is replayed with {now}")
        return Decider(
            self._language(language), chances, self._skills, limits.can_threshold,
            limits.max_tries, limits.progress_weight,
        )  # fmt: skip
