"""How good a set of predicted chances is."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.stats import rankdata

BINS = 10


def brier(can: ArrayLike, ok: ArrayLike) -> float:
    return float(np.mean((np.asarray(can) - np.asarray(ok)) ** 2))


def auroc(can: ArrayLike, ok: ArrayLike) -> float | None:
    """The chance that a success is ranked above a failure. None unless there are both."""
    worked = np.asarray(ok, bool)
    successes, failures = int(worked.sum()), int((~worked).sum())
    if not (successes and failures):
        return None
    return float((rankdata(can)[worked].mean() - (successes + 1) / 2) / failures)


def reliability(can: ArrayLike, ok: ArrayLike) -> list[tuple[float, float, int]]:
    """For each tenth of the range that has trials: mean Can, share of successes, and count."""
    chances, worked = np.asarray(can, float), np.asarray(ok, float)
    bins = np.minimum(chances * BINS, BINS - 1).astype(int)
    groups = (bins == index for index in np.unique(bins))
    return [(float(chances[g].mean()), float(worked[g].mean()), int(g.sum())) for g in groups]


def summary(can: ArrayLike, ok: ArrayLike) -> dict[str, float | None]:
    bins, rate = reliability(can, ok), float(np.mean(np.asarray(ok, float)))
    count = sum(size for *_, size in bins)
    return {
        "trials": count, "failed": 1 - rate, "mean_can": float(np.mean(np.asarray(can))),
        "auroc": auroc(can, ok),
        "calibration_error": sum(abs(said - true) * size for said, true, size in bins) / count,
        "brier": brier(can, ok),
        "of_constant": brier(can, ok) / (rate * (1 - rate)) if 0 < rate < 1 else None,
    }  # fmt: skip
