import pytest

from saycan_ros.core.errors import BusyError, CancelledError, FaultError
from saycan_ros.motion.interlock import Interlock


@pytest.fixture
def clock():
    return [0.0]


@pytest.fixture
def lock(clock):
    lock = Interlock(0.35, lambda: clock[0])
    lock.enable()
    return lock


def test_it_starts_disabled():
    with pytest.raises(FaultError, match="is disabled"):
        Interlock(0.35).begin("task", "")


def test_a_stop_latches_with_its_first_reason(lock):
    lock.trip("first")
    lock.trip("second")
    with pytest.raises(FaultError, match="was stopped: first"):
        lock.begin("task", lock.permit)


def test_a_task_from_before_a_stop_cannot_go_on_after_the_enable(lock):
    permit = lock.permit
    lock.trip("stop")
    lock.enable()
    with pytest.raises(FaultError, match="after this task began"):
        lock.begin("task", permit)


def test_a_stopped_step_cannot_be_revived_by_a_quick_enable(lock):
    lock.begin("task", lock.permit)
    lock.trip("stop")
    with pytest.raises(FaultError, match="coming to rest"):
        lock.enable()


def test_the_owner_keeps_the_arm_between_steps_while_it_is_heard(lock, clock):
    lock.begin("mine", lock.permit)
    lock.end()
    clock[0] = 5.0
    lock.heard("mine")
    with pytest.raises(BusyError):
        lock.begin("theirs", lock.permit)
    clock[0] = 5.4
    lock.begin("theirs", lock.permit)


def test_another_tasks_heartbeats_do_not_keep_a_silent_one_moving(lock, clock):
    lock.begin("mine", lock.permit)
    clock[0] = 0.4
    lock.heard("theirs")
    with pytest.raises(FaultError, match="went silent"):
        lock.check()
    assert not lock.permit


def test_a_late_heartbeat_does_not_revive_a_step(lock, clock):
    lock.begin("task", lock.permit)
    clock[0] = 1.5
    lock.heard("task")
    with pytest.raises(FaultError, match="went silent"):
        lock.check()


def test_a_cancel_ends_one_step_and_does_not_latch(lock):
    lock.begin("task", lock.permit)
    lock.cancel()
    with pytest.raises(CancelledError):
        lock.check()
    lock.end()
    lock.begin("task", lock.permit)
    lock.check()
