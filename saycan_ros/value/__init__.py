"""Can: how likely each step is to work here and now. Importing this package does not load torch."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from saycan_ros.core.ports import Value


def load_value(setting: str, rules: Value, real: bool = False) -> Value:
    """The hard checks, and over them the model that `setting` names, if it names one."""
    from saycan_ros.value.card import choose

    if (path := choose(setting, real)) is None:
        return rules
    from saycan_ros.value.learned import Chances, LearnedValue
    from saycan_ros.value.model import ValueModel

    return LearnedValue(rules, Chances(ValueModel.load(path), real))
