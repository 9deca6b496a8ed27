"""Requests as people type them. The cases are written out, and their end states model-labelled."""

from saycan_ros.evaluation.suites.episode import GOAL, NEW_NAMES, REFUSAL, Episode, read_split
from saycan_ros.evaluation.suites.judging import NOTHING_MOVED, Judge
from saycan_ros.evaluation.suites.notation import parse_outcomes, parse_pieces
from saycan_ros.evaluation.suites.scatter import Dealer
from saycan_ros.settings.profile import Profile


def episodes(profile: Profile, split: str, per_task: int) -> list[Episode]:
    """The first `per_task` cases of each kind, or all where there are fewer."""
    return [
        _episode(kind, index, case, Dealer(profile, "wording", kind, split, index))
        for kind, cases in read_split("wording", split).items()
        for index, case in zip(range(per_task), cases, strict=False)
    ]


def _episode(kind: str, index: int, case: dict[str, str], dealer: Dealer) -> Episode:
    refused = case["want"] == REFUSAL
    judge = NOTHING_MOVED if refused else Judge(parse_outcomes(case["want"]))
    zones = [fact.target for facts in judge.outcomes for fact in facts if fact.relation == "at"]
    free = [dealer.zones[name] for zone in zones for name in dealer.places(zone)]
    pieces = dealer.shuffled(parse_pieces(case["scene"]))
    return Episode(
        f"{kind}/{index}",
        kind,
        case["say"],
        dealer.scatter(pieces, free).content(),
        REFUSAL if refused else GOAL,
        judge,
        frozenset([NEW_NAMES] if any(piece.label for piece in pieces) else []),
    )
