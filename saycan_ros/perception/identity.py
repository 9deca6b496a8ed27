"""Gives what is seen the names of what was seen before, or new ones."""

import itertools
from collections.abc import Collection, Container, Mapping, Sequence

import numpy as np
from scipy.optimize import linear_sum_assignment

GONE_COST = 1.0
IMPOSSIBLE_COST = 1e3


def unused_name(plain: str, used: Container[str]) -> str:
    names = itertools.chain([plain], (f"{plain} {n}" for n in itertools.count(2)))
    return next(name for name in names if name not in used)


def assigned(
    plain: Sequence[str], costs: Mapping[str, Sequence[float]], used: Collection[str]
) -> list[str]:
    """A name for each of `plain`. `costs` holds, for each old name, that of giving it to each."""
    old = list(costs)
    table = np.reshape(list(costs.values()), (len(old), len(plain))).T
    pairs = zip(*linear_sum_assignment(table), strict=True)
    kept = {i: old[j] for i, j in pairs if table[i, j] < IMPOSSIBLE_COST}
    names: list[str] = []
    for index, name in enumerate(plain):
        names.append(kept.get(index) or unused_name(name, {*used, *names}))
    return names
