"""Jobs in other processes."""

import multiprocessing
import os
import time

import pytest

from saycan_ros.core.errors import FaultError
from saycan_ros.evaluation import workers


def test_a_worker_that_dies_is_an_error_and_no_hang():
    with pytest.raises(FaultError, match="a worker died"):
        list(workers.each(os._exit, [1], 1))


def test_jobs_that_are_left_are_abandoned_with_their_workers():
    before, results = (
        multiprocessing.active_children(),
        workers.each(time.sleep, [0, *[600] * 9], 1),
    )
    assert next(results) is None
    results.close()
    assert multiprocessing.active_children() == before
