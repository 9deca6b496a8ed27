"""The monitor node: markers, a score chart and diagnostics, in standard messages."""

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus

from saycan_ros import msg
from saycan_ros.core.decision import CAUTIOUS, FAILED
from saycan_ros.core.record import Record, Route
from saycan_ros.core.scene import Scene
from saycan_ros.ros import names
from saycan_ros.ros.convert import from_msg
from saycan_ros.ros.host import LATCHED, Host, run_node
from saycan_ros.ros.parameters import declare, profile_for
from saycan_ros.ros.view import View
from saycan_ros.settings.parameters import RobotParameters

OK, WARN, ERROR = DiagnosticStatus.OK, DiagnosticStatus.WARN, DiagnosticStatus.ERROR


class MonitorNode:
    def __init__(self, host: Host) -> None:
        self._host, node = host, host.node
        profile = profile_for(host, declare(host, RobotParameters).robot)
        self._view = view = View(host, profile, profile.frame)
        self._arm = msg.ArmStatus()
        for kind, name, qos in (
            (Scene, names.SCENE, LATCHED), (Record, names.RECORD, 10), (Route, names.ROUTE, 1),
        ):  # fmt: skip
            node.create_subscription(
                getattr(msg, kind.__name__), host.public(name),
                lambda message, kind=kind: view.show(from_msg(message, kind)), qos,
            )  # fmt: skip
        node.create_subscription(msg.ArmStatus, names.ARM_STATUS, self._hear, LATCHED)
        self._reports = node.create_publisher(DiagnosticArray, host.public(names.DIAGNOSTICS), 1)
        node.create_timer(1.0, self._report)

    def _hear(self, status: msg.ArmStatus) -> None:
        self._arm = status

    def _report(self) -> None:
        host = self._host
        here = {n for n, at in host.node.get_node_names_and_namespaces() if at == host.namespace}
        missing = ", ".join(sorted({*names.ROBOT_PC, *names.WORKSTATION} - here))
        states = {
            "nodes": (ERROR, f"missing: {missing}") if missing else (OK, "all are running"),
            "arm": self._arm_state() if "arm" in here else (DiagnosticStatus.STALE, "no arm node"),
            "task": self._task_state(),
        }
        report = DiagnosticArray(status=[
            DiagnosticStatus(level=level, name=f"saycan: {name}", message=text,
                             hardware_id=host.namespace)
            for name, (level, text) in states.items()
        ])  # fmt: skip
        report.header.stamp = host.node.get_clock().now().to_msg()
        self._reports.publish(report)

    def _arm_state(self) -> tuple[bytes, str]:
        if self._arm.fault:
            return ERROR, f"stopped: {self._arm.fault}"
        if not self._arm.permit:
            return WARN, "disabled"
        return OK, "performing a step" if self._arm.busy else "enabled"

    def _task_state(self) -> tuple[bytes, str]:
        if (record := self._view.record) is None:
            return OK, "none yet"
        if result := record.result:
            return WARN if result.outcome == FAILED else OK, f"{result.outcome}: {result.reason}"
        chosen = record.decision.chosen if record.decision else None
        if chosen and chosen.can.cautious:
            return WARN, CAUTIOUS
        return OK, chosen.step.text if chosen else "no step is possible"


if __name__ == "__main__":
    run_node("monitor", MonitorNode, niceness=15)
