"""Between dataclasses and the messages that have the same fields."""

import dataclasses
import types
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from builtin_interfaces.msg import Duration, Time

from saycan_ros import msg
from saycan_ros.core.errors import SayCanError, error_from_code

Value = TypeVar("Value")
Stamp = TypeVar("Stamp", Time, Duration)


_fields: Callable[[Any], dict[str, Any]] = cache(get_type_hints)


def _pack(value: Any, kind: Any) -> Any:
    if get_origin(kind) is types.UnionType:
        return [] if value is None else [to_msg(value)]
    if get_origin(kind) is tuple:
        return [_pack(item, get_args(kind)[0]) for item in value]
    # rclpy does not check fields, and an int in a float field aborts the process.
    return to_msg(value) if dataclasses.is_dataclass(kind) else kind(value)


def to_msg(value: Any) -> Any:
    fields = _fields(type(value))
    packed = {name: _pack(getattr(value, name), kind) for name, kind in fields.items()}
    return getattr(msg, type(value).__name__)(**packed)


def _unpack(value: Any, kind: Any) -> Any:
    if get_origin(kind) is types.UnionType:
        return from_msg(value[0], get_args(kind)[0]) if value else None
    if get_origin(kind) is tuple:
        return tuple(_unpack(item, get_args(kind)[0]) for item in value)
    nested: bool = dataclasses.is_dataclass(kind)
    return from_msg(value, kind) if nested else kind(value)


def from_msg(message: Any, kind: type[Value]) -> Value:
    """A field that the message lacks, as one in an older bag may, gets its default."""
    fields = ((name, of) for name, of in _fields(kind).items() if hasattr(message, name))
    return kind(**{name: _unpack(getattr(message, name), of) for name, of in fields})


def error_msg(error: SayCanError) -> msg.Error:
    return msg.Error(code=error.code, message=str(error))


def raise_error(error: msg.Error) -> None:
    if error.code:
        raise error_from_code(error.code, error.message)


def seconds(stamp: Time | Duration) -> float:
    return float(stamp.sec + stamp.nanosec * 1e-9)


def stamp_of(kind: type[Stamp], time_s: float) -> Stamp:
    sec, nanosec = divmod(round(time_s * 1e9), 10**9)
    return kind(sec=sec, nanosec=nanosec)
