"""Every error that the product raises on purpose. Each message names its cause on one line."""


class SayCanError(Exception):
    """Base class. `code` carries the type across ROS interfaces."""

    code = "failed"


class BadInputError(SayCanError):
    """A user's text, file or setting is wrong. Nothing was moved."""

    code = "bad_input"


class RefusedError(SayCanError):
    """A check says that this cannot be done safely. Nothing was moved."""

    code = "refused"

    def __init__(self, message: str, blocker: str = "") -> None:
        super().__init__(message)
        self.blocker = blocker
        """The name of what is in the way, if something is."""


class NeedsHelpError(SayCanError):
    """A question went unanswered. Nothing was moved."""

    code = "needs_help"


class StepFailedError(SayCanError):
    """The arm moved and is safely at rest, but the step did not work. It may be tried again."""

    code = "step_failed"


class FaultError(SayCanError):
    """A driver, sensor or node misbehaved, or someone asked for a stop. Never retried."""

    code = "fault"


class BusyError(SayCanError):
    """Another task has the arm, and goes on undisturbed."""

    code = "busy"


class CancelledError(SayCanError):
    """Whoever asked for the work has withdrawn it."""

    code = "cancelled"


def error_from_code(code: str, message: str) -> SayCanError:
    """Rebuild an error that crossed a ROS interface. An unknown code is a fault."""
    kinds = {kind.code: kind for kind in SayCanError.__subclasses__()}
    return kinds.get(code, FaultError)(message)
