"""Tasks, wordings and judges. A suite takes a profile, a split and the episodes per task."""

from collections.abc import Callable

from saycan_ros.evaluation.suites import ambiguous, feasibility, spatial, tabletop, wording
from saycan_ros.evaluation.suites.episode import GOAL, QUESTION, REFUSAL, SPLITS, Episode
from saycan_ros.evaluation.suites.kitchen import KitchenEpisode, kitchen_episodes
from saycan_ros.settings.profile import Profile

__all__ = [
    "GOAL", "QUESTION", "REFUSAL", "SPLITS", "SUITES", "Episode", "KitchenEpisode",
    "kitchen_episodes",
]  # fmt: skip

SUITES: dict[str, Callable[[Profile, str, int], list[Episode]]] = {
    "tabletop": tabletop.SUITE.episodes,
    "spatial": spatial.SUITE.episodes,
    "wording": wording.episodes,
    "feasibility": feasibility.SUITE.episodes,
    "ambiguous": ambiguous.SUITE.episodes,
}
