"""The arm node: the only one that talks to the controllers."""

from rclpy.action import ActionServer, CancelResponse
from rclpy.action.server import ServerGoalHandle
from std_msgs.msg import Empty, String
from std_srvs.srv import Trigger

from saycan_ros.action import PerformStep
from saycan_ros.core.errors import BadInputError, CancelledError, FaultError, SayCanError
from saycan_ros.core.skill import Step
from saycan_ros.motion.arm import CheckedArm
from saycan_ros.motion.interlock import Interlock
from saycan_ros.motion.plan import Plan
from saycan_ros.motion.robot import Robot
from saycan_ros.motion.route import route_of
from saycan_ros.msg import ArmStatus, Heartbeat, Route
from saycan_ros.ros import names
from saycan_ros.ros.calls import require_single
from saycan_ros.ros.convert import error_msg, from_msg, to_msg
from saycan_ros.ros.driver import RosDriver
from saycan_ros.ros.host import LATCHED, NEWEST, Host, run_node
from saycan_ros.ros.parameters import declare, profile_for
from saycan_ros.ros.ports import RemoteEyes, RemotePolicy
from saycan_ros.ros.robot_feed import Description
from saycan_ros.settings.parameters import ArmParameters
from saycan_ros.skills import load_skills

STOP_REQUESTED = "a stop was requested"
RESULT_KEPT_S = 30
RECENT_S = 0.4
"""The arm plans on the frame that the planner has just seen, if it is no older than this."""


class ArmNode:
    def __init__(self, host: Host) -> None:
        parameters, node = declare(host, ArmParameters), host.node
        self._host, self._skills = host, load_skills()
        self._profile = profile_for(host, parameters.robot)
        self._interlock = Interlock(parameters.heartbeat_timeout)
        # The workstation cannot hear a driver that keeps to its own host.
        relay = node.create_publisher(String, names.URDF, LATCHED)
        self._description = Description(host, self._profile, relay=relay.publish)
        self._driver = driver = RosDriver(host, self._profile, self._interlock, self._signalled)
        self._eyes = RemoteEyes(host, driver.check, driver.looked, max_age_s=RECENT_S)
        self._policy = RemotePolicy(host, driver.check)
        self._current: ServerGoalHandle | None = None
        self._stops, self._logged = 0, ""
        self._statuses = node.create_publisher(ArmStatus, names.ARM_STATUS, LATCHED)
        self._routes = node.create_publisher(Route, host.public(names.ROUTE), 1)
        node.create_subscription(
            Heartbeat, names.HEARTBEAT, lambda beat: self._interlock.heard(beat.owner), NEWEST
        )
        # Best effort hears any publisher; reliable hears reliable ones through packet loss.
        for qos in (10, NEWEST):
            node.create_subscription(
                Empty, host.public(names.STOP), lambda _: self._stop(STOP_REQUESTED), qos
            )
        node.create_subscription(
            String, names.RELAYED_STOP, lambda why: self._stop(why.data or STOP_REQUESTED), 10
        )
        node.create_service(Trigger, host.public(names.STOP), self._stop_service)
        node.create_service(Trigger, names.ENABLE, self._enable, callback_group=host.reentrant)
        self._server = ActionServer(
            node, PerformStep, names.PERFORM_STEP, self._execute, cancel_callback=self._cancel,
            callback_group=host.reentrant, result_timeout=RESULT_KEPT_S,
        )  # fmt: skip
        self._publish()

    def settled(self) -> bool:
        if not self._interlock.busy:
            self._driver.dead_man.dismiss()
        return not self._interlock.busy

    def _publish(self) -> None:
        lock = self._interlock
        self._statuses.publish(ArmStatus(permit=lock.permit, fault=lock.fault, busy=lock.busy))
        if lock.fault and lock.fault != self._logged:
            self._host.node.get_logger().warning(f"stopped: {lock.fault}")
        self._logged = lock.fault

    def _stop(self, reason: str) -> None:
        self._interlock.trip(reason)
        self._driver.halt()
        self._stops += 1
        self._publish()

    def _signalled(self, reason: str) -> None:
        if self._interlock.permit:
            self._stop(reason)

    def _stop_service(self, _: Trigger.Request, __: Trigger.Response) -> Trigger.Response:
        self._stop(STOP_REQUESTED)
        return Trigger.Response(
            success=True, message="stopped; `saycan enable` allows motion again"
        )

    def _preflight(self) -> Robot:
        self._profile.require_tool(), self._profile.require_workspace()
        require_single(self._host, names.PERFORM_STEP, "arm nodes")
        require_single(self._host, self._host.public(names.RUN_TASK), "planners")
        robot = self._description.robot()
        self._driver.connect()
        return robot

    async def _enable(self, _: Trigger.Request, __: Trigger.Response) -> Trigger.Response:
        stops = self._stops
        try:
            if not (self._interlock.permit and self._interlock.busy):
                await self._host.awaitable(self._host.work(self._preflight))
            if stops != self._stops:
                raise FaultError("a stop was requested while the arm was being enabled")
            self._interlock.enable()
        except Exception as error:  # noqa: BLE001
            return Trigger.Response(success=False, message=str(self._host.expected(error)))
        self._publish()
        return Trigger.Response(success=True, message="enabled: tasks will move the arm")

    def _cancel(self, handle: ServerGoalHandle) -> CancelResponse:
        if handle == self._current:
            self._interlock.cancel()
            self._driver.halt()
        return CancelResponse.ACCEPT

    def _perform(self, handle: ServerGoalHandle) -> None:
        def announce(phase: str) -> None:
            self._host.post(lambda: handle.publish_feedback(PerformStep.Feedback(phase=phase)))

        def show(plan: Plan) -> None:
            if self._routes.get_subscription_count():
                self._routes.publish(to_msg(route_of(plan, robot)))

        robot = self._preflight()
        arm = CheckedArm(
            robot, self._skills, self._driver, self._eyes, self._policy, announce, show
        )
        arm.perform(from_msg(handle.request.step, Step))

    async def _execute(self, handle: ServerGoalHandle) -> PerformStep.Result:
        try:
            if handle.is_cancel_requested:
                raise CancelledError("the task was cancelled")
            self._interlock.begin(handle.request.owner, handle.request.permit)
        except SayCanError as error:
            handle.abort()
            return PerformStep.Result(error=error_msg(error))
        self._current, result = handle, PerformStep.Result()
        self._publish()
        try:
            await self._host.awaitable(self._host.work(lambda: self._perform(handle)))
            handle.succeed()
        except Exception as raised:  # noqa: BLE001
            failure = self._host.expected(raised)
            if isinstance(failure, FaultError | BadInputError):
                self._stop(str(failure))
            result.error = error_msg(failure)
            (handle.canceled if handle.is_cancel_requested else handle.abort)()
        self._current = None
        self._interlock.end()
        self._publish()
        return result


if __name__ == "__main__":
    run_node("arm", ArmNode)
