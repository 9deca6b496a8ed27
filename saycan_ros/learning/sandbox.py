"""Runs written code in Monty, with the skill API and nothing else.

The interpreter is suspended at each move, and is resumed only once that has worked. No error is
ever raised inside it, so there is none that it could catch.
"""

import contextlib
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from pydantic_monty import (
    FunctionSnapshot,
    Monty,
    MontyComplete,
    MontyError,
    MontyRuntimeError,
    MontySession,
    NameLookupSnapshot,
    ResourceLimits,
)

from saycan_ros.core.errors import RefusedError
from saycan_ros.core.goal import unmet
from saycan_ros.core.scene import Scene
from saycan_ros.core.skill import Step
from saycan_ros.language import arranging
from saycan_ros.learning.api import QUERIES, Api

SECONDS, LOOKING_S, MEGABYTES, CALLS, MOVES = 1.0, 2.0, 32, 1000, 50
LIMITS: ResourceLimits = {
    "max_feed_duration_secs": SECONDS, "max_memory": MEGABYTES << 20, "max_suspensions": 2 * CALLS,
    "max_recursion_depth": 100, "max_total_sleep_secs": 0.0,
}  # fmt: skip
BROKEN: dict[type, str] = {
    TimeoutError: f"it ran for more than {SECONDS:g} s, or slept",
    MemoryError: f"it wanted more than {MEGABYTES} MB",
    RecursionError: "its calls were nested too deeply",
}
MESSAGE_CHARS = 300


class ContainedError(RefusedError):
    """The code broke a limit of the sandbox, which it may well do again."""


@dataclass(frozen=True)
class Program:
    code: str
    """A function, after all those that it calls."""
    entry: str


@cache
def _pool() -> Monty:
    """Its workers end with this process. Time is CPU time, so a busy machine fails no skill."""
    return Monty(max_processes=8, request_timeout=30.0, execution_clock="cpu").__enter__()


@contextlib.contextmanager
def _session(stubs: str | None = None) -> Iterator[MontySession]:
    try:
        with _pool().checkout(
            limits=LIMITS, type_check=bool(stubs), type_check_stubs=stubs,
            type_check_format="concise", script_name="skill",
        ) as session:  # fmt: skip
            yield session
    except MontyError as error:
        if not isinstance(error, MontyRuntimeError):
            raise ContainedError(_brief(str(error))) from error
        if broken := BROKEN.get(type(error.exception())):
            raise ContainedError(broken) from error
        where = "".join(f", in `{(f.source_line or '').strip()}`" for f in error.traceback()[-1:])
        raise RefusedError(_brief(f"{error}{where}")) from error


def _brief(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text[:MESSAGE_CHARS]).split())


def check_types(program: Program, api: Api) -> None:
    with _session(api.stubs()) as session:
        session.feed_start(program.code, print_callback=lambda *_: None)


def run(
    program: Program, args: Sequence[str], api: Api, scene: Callable[[], Scene]
) -> Generator[Step, None, None]:
    """Its moves, each from the scene as it is then. Raises RefusedError if the code breaks."""
    calls, moves, looking_s = 0, 0, 0.0
    with _session() as session:
        paused = session.feed_start(
            f"{program.code}\n{program.entry}(*arguments)", inputs={"arguments": list(args)},
            print_callback=lambda *_: None,
        )  # fmt: skip
        while not isinstance(paused, MontyComplete):
            if (calls := calls + 1) > CALLS or moves > MOVES:
                raise ContainedError(f"it made more than {CALLS} calls or {MOVES} moves")
            if isinstance(paused, NameLookupSnapshot) and paused.variable_name in api.names:
                paused = paused.resume(value=_stand_in(paused.variable_name))
                continue
            if not isinstance(paused, FunctionSnapshot) or paused.is_os_function:
                what = getattr(paused, "function_name", getattr(paused, "variable_name", "await"))
                raise ContainedError(_brief(f"it used {what}, and has only the skill API"))
            name, answer = paused.function_name, None
            if name not in api.names:
                raise ContainedError(_brief(f"it called {name}, which is not in the skill API"))
            if name in QUERIES:
                began_s = time.thread_time()  # Monty's own clock stops for this.
                answer = api.look(name, scene(), paused.args, paused.kwargs)
                if (looking_s := looking_s + time.thread_time() - began_s) > LOOKING_S:
                    raise ContainedError(f"its queries took more than {LOOKING_S:g} s")
            elif step := api.step(name, scene(), paused.args, paused.kwargs):
                moves += 1
                yield step
            paused = paused.resume({"return_value": answer})


def _stand_in(name: str) -> Callable[[], None]:
    """For a function that the code takes as a value. Only its name crosses, and it is never run."""

    def function() -> None: ...

    function.__name__ = name
    return function


def imagined(step: Step, scene: Scene, api: Api) -> Scene:
    """The scene after its declared effects. Raises RefusedError if one of its needs is unmet."""
    for need in unmet(api.skills.needs(step), scene):
        raise RefusedError(f'"{step.text}" is not possible: {need.why_not()}')
    for effect in api.skills.effects(step):
        scene = arranging.after(scene, effect)
    return scene


def dry_run(
    program: Program, args: Sequence[str], api: Api, scene: Scene,
    may_serve: Callable[[Step], bool] = lambda _: True,
) -> tuple[Step, ...]:  # fmt: skip
    """Its moves, if each has its declared effects. The first that cannot serve ends the run."""
    moves = []
    with contextlib.closing(run(program, args, api, lambda: scene)) as running:
        for step in running:
            if not may_serve(step):
                raise RefusedError(f'"{step.text}" is not asked for')
            scene = imagined(step, scene, api)
            moves.append(step)
    return tuple(moves)
