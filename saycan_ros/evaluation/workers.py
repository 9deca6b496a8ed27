"""Runs jobs on every core, or on a Ray cluster."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Generator, Sequence
from typing import Any, TypeVar

from saycan_ros.core.errors import BadInputError

Job = TypeVar("Job")
Result = TypeVar("Result")


def _begin() -> None:
    """Each worker has one core, and is ended by its parent."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ["OMP_NUM_THREADS"] = "1"


def pool(workers: int | None, ray_address: str) -> Any:
    if not ray_address:
        count = workers or len(os.sched_getaffinity(0))
        spawner = multiprocessing.get_context("spawn")
        return spawner.Pool(count, _begin)
    from ray.util.multiprocessing import Pool

    try:
        return Pool(workers, ray_address=ray_address)
    except (ConnectionError, ValueError) as error:
        raise BadInputError(f"cannot use the Ray cluster at {ray_address}: {error}") from error


def each(
    work: Callable[[Job], Result], jobs: Sequence[Job], workers: int | None, ray_address: str = ""
) -> Generator[Result, None, None]:
    """Results, in the jobs' order. Closing the iterator abandons the rest."""
    with pool(workers, ray_address) as processes:
        yield from processes.imap(work, jobs, chunksize=1)
