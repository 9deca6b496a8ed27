"""One node with one spinner. Slow work runs on a worker thread, which calls ROS through `post`."""

import concurrent.futures
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Awaitable, Callable
from typing import Any, NoReturn, TypeVar

import rclpy
from rclpy.action import ActionClient, ActionServer
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.executors import SingleThreadedExecutor
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from rclpy.task import Future

from saycan_ros.core.errors import BadInputError, FaultError, SayCanError
from saycan_ros.core.libraries import not_installed
from saycan_ros.ros import names
from saycan_ros.ros.convert import error_msg
from saycan_ros.ros.network import network_environment
from saycan_ros.ros.orphans import end_with_parent
from saycan_ros.ros.peer import PEER_VARIABLE, announce_peer
from saycan_ros.srv import Ping

Result = TypeVar("Result")

LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
LATCHED_BY_MANY = QoSProfile(depth=100, durability=DurabilityPolicy.TRANSIENT_LOCAL)
NEWEST = QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)
POLL_S = 0.005
SHUTDOWN_S = 5.0
SWITCH_S = 0.001
"""The spinner waits this long for a busy worker's interpreter lock, many times in one callback."""


class Host:
    def __init__(
        self,
        name: str,
        namespace: str = names.REAL,
        peer: str = "",
        domain: int | None = None,
        arguments: list[str] | None = None,
    ) -> None:
        os.environ.update(network_environment(peer))
        self.peer, self._context = peer, rclpy.Context()
        # Not `rclpy.init`: its signal handlers end the context before a cancel can be sent.
        self._context.init(arguments or [], domain_id=domain)
        self.node = rclpy.create_node(
            name, context=self._context, namespace=namespace,
            automatically_declare_parameters_from_overrides=True,
            start_parameter_services=arguments is not None,
        )  # fmt: skip
        self.namespace: str = self.node.get_namespace()
        self.reentrant = ReentrantCallbackGroup()
        self._executor = SingleThreadedExecutor(context=self._context)
        self._executor.add_node(self.node)
        self._worker = concurrent.futures.ThreadPoolExecutor(1)
        self._spinner = threading.Thread(target=self._spin, daemon=True)
        self._closing = False
        self.ending = threading.Event()
        """Set by a signal, or when a thread that the node needs has died."""
        self.failure: BaseException | None = None

    def start(self) -> None:
        self._spinner.start()

    def _spin(self) -> None:
        while not self._closing:
            try:
                self._executor.spin_once()
            except Exception as error:  # noqa: BLE001
                # Spinning goes on, so that the node can still cancel its motion as it ends.
                self.fail(error)

    def fail(self, error: BaseException) -> None:
        if isinstance(error, ModuleNotFoundError):
            error = not_installed(str(error.name))
        self.failure = self.failure or error
        self.ending.set()

    def run_thread(self, loop: Callable[[], None]) -> None:
        """Run `loop` beside the spinner. If it raises, the node ends."""

        def guarded() -> None:
            try:
                loop()
            except Exception as error:  # noqa: BLE001
                self.fail(error)

        threading.Thread(target=guarded, daemon=True).start()

    def post(self, call: Callable[[], Result]) -> "concurrent.futures.Future[Result]":
        """Run `call` on the spinner. From any other thread, a reply can overtake its future."""
        outcome: concurrent.futures.Future[Result] = concurrent.futures.Future()

        def run() -> None:
            try:
                outcome.set_result(call())
            except Exception as error:  # noqa: BLE001
                outcome.set_exception(error)

        self._executor.create_task(run)
        return outcome

    def on_spinner(self, call: Callable[[], Result]) -> Result:
        try:
            return self.post(call).result(SHUTDOWN_S)
        except TimeoutError as error:
            raise FaultError(f"the {self.node.get_name()} node's executor is stuck") from error

    def awaitable(self, outcome: "concurrent.futures.Future[Result]") -> Awaitable[Result]:
        """For coroutine callbacks, which leave the spinner free while they wait."""
        ready = Future(executor=self._executor)

        def wake() -> None:
            ready.set_result(None)
            self._executor.wake()

        async def result() -> Result:
            await ready
            return outcome.result()

        outcome.add_done_callback(lambda _: self.post(wake))
        return result()

    def work(self, call: Callable[[], Result]) -> "concurrent.futures.Future[Result]":
        return self._worker.submit(call)

    def load(self, call: Callable[[], Result]) -> "concurrent.futures.Future[Result]":
        """Work that the node cannot do without. If it fails, the node ends."""

        def vital() -> Result:
            try:
                return call()
            except Exception as error:
                self.fail(error)
                raise

        return self.work(vital)

    def serve(self, kind: Any, name: str, answer: Callable[[Any], Any]) -> None:
        """A service that is answered on the worker, with any SayCanError in its `error` field."""

        async def callback(request: Any, _: Any) -> Any:
            try:
                return await self.awaitable(self.work(lambda: answer(request)))
            except Exception as error:  # noqa: BLE001
                return kind.Response(error=error_msg(self.expected(error)))

        self.node.create_service(kind, name, callback, callback_group=self.reentrant)

    def expected(self, error: Exception) -> SayCanError:
        """An error of ours as it is; any other is logged in full and becomes a fault."""
        if isinstance(error, SayCanError):
            return error
        if isinstance(error, ModuleNotFoundError):
            return not_installed(str(error.name))
        self.node.get_logger().error("".join(traceback.format_exception(error)))
        return FaultError(f"the {self.node.get_name()} node failed: {error!r}")

    def public(self, name: str) -> str:
        return names.public(self.namespace, name)

    def driver(self, name: str) -> str:
        return names.driver(self.namespace, name)

    def close(self) -> None:
        self._closing = True
        if self._spinner.is_alive():
            self.post(lambda: None)  # `spin_once` returns only when it has run something.
            self._spinner.join(SHUTDOWN_S)
        self._executor.shutdown(0.0)
        # Anything left alive keeps the DDS participant, which others would see for seconds more.
        for action in list(self.node.waitables):
            if isinstance(action, ActionClient | ActionServer):
                action.destroy()
        self.node.destroy_node()
        self._context.try_shutdown()


def wait_until(
    ready: Callable[[], object], timeout_s: float, check: Callable[[], None] = lambda: None
) -> bool:
    """False if the time runs out first. `check` may end the wait by raising."""
    began_s = time.monotonic()
    while not ready():
        check()
        if (waited_s := time.monotonic() - began_s) > timeout_s:
            return False
        time.sleep(POLL_S if waited_s < 1.0 else 4 * POLL_S)
    return True


def run_node(
    name: str, build: Callable[[Host], Any], namespace: str = names.REAL, niceness: int = 0
) -> NoReturn:
    """A node's `main`. What `build` returns may have `settled()`, which is awaited at the end."""
    end_with_parent()
    os.nice(niceness)
    sys.setswitchinterval(SWITCH_S)
    interrupted: list[int] = []  # Not an Event, on whose lock a second signal would wait for ever.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda caught, _: interrupted.append(caught))
    peer = os.environ.get(PEER_VARIABLE, "")
    try:
        host, note = Host(name, namespace, peer, arguments=sys.argv), peer and announce_peer(peer)
    except (BadInputError, RuntimeError, ValueError) as error:  # rclpy's are RuntimeErrors.
        print(f"{name} cannot start with that: {' '.join(str(error).split())}", file=sys.stderr)
        sys.exit(2)
    try:
        node = build(host)
        host.node.create_service(
            Ping, f"~/{names.PING}", lambda *_: Ping.Response(wall_time_s=time.time())
        )
        host.start()
        while not (interrupted or host.ending.wait(0.1)):
            pass
        host.ending.set()
        wait_until(getattr(node, "settled", lambda: True), SHUTDOWN_S)
    except Exception as error:  # noqa: BLE001
        host.fail(error)
    host.close()
    if isinstance(host.failure, SayCanError):
        print(host.failure, file=sys.stderr, flush=True)
    elif host.failure:
        traceback.print_exception(host.failure)
    del note
    # A worker may be deep in a model's forward pass, which nothing can interrupt.
    os._exit(2 if isinstance(host.failure, BadInputError) else int(host.failure is not None))
