"""Runs jobs on every core, or on a Ray cluster."""

import contextlib
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from typing import Any, TypeVar

from saycan_ros.core.errors import BadInputError, FaultError

Job = TypeVar("Job")
Result = TypeVar("Result")
Mapper = Callable[[Callable[[Any], Any], Sequence[Any]], Iterable[Any]]
"""Gives results in the jobs' order."""


def _begin() -> None:
    """Each worker has one core, and ends with its parent."""

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ["OMP_NUM_THREADS"] = "1"
    threading.Thread(target=follow_parent, daemon=True).start()


@contextlib.contextmanager
def _on_cores(workers: int) -> Iterator[Mapper]:
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _begin) as executor:

        def run(work: Callable[[Job], Result], jobs: Sequence[Job]) -> Iterator[Result]:
            """Unlike `executor.map`, it cancels no job: Python 3.11 trips on that after a kill."""
            return (future.result() for future in [executor.submit(work, job) for job in jobs])

        try:
            yield run
        except BrokenProcessPool as error:
            raise FaultError("a worker died, perhaps for want of memory; use fewer") from error
        finally:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()


@contextlib.contextmanager
def _on_ray(workers: int | None, address: str) -> Iterator[Mapper]:
    from ray.util.multiprocessing import Pool

    try:
        actors = Pool(workers, ray_address=address)
    except (ConnectionError, ValueError) as error:
        raise BadInputError(f"cannot use the Ray cluster at {address}: {error}") from error
    with actors:
        yield lambda work, jobs: actors.imap(work, jobs, chunksize=1)


def pool(workers: int | None, ray_address: str) -> contextlib.AbstractContextManager[Mapper]:
    """Leaving it abandons the jobs that are left."""
    if ray_address:
        return _on_ray(workers, ray_address)
    return _on_cores(workers or len(os.sched_getaffinity(0)))


def each(
    work: Callable[[Job], Result], jobs: Sequence[Job], workers: int | None, ray_address: str = ""
) -> Generator[Result, None, None]:
    with pool(workers, ray_address) as run:
        yield from run(work, jobs)
