"""Checks what users wrote against a typed model, and words its first fault."""

import difflib
from collections.abc import Collection, Mapping
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)
from pydantic_core import ErrorDetails, PydanticCustomError

from saycan_ros.core.errors import BadInputError

Model = TypeVar("Model", bound=BaseModel)
POINT = "write decimals with a point"
PLAINER = {
    "missing": "missing",
    "dict_type": "expected `key: value` lines",
    "model_type": "expected `key: value` lines",
    "list_type": "expected a list, such as [a, b]",
    "tuple_type": "expected a list, such as [a, b]",
    "float_parsing": "expected a number such as 0.5, with no unit",
    "too_short": "has {actual_length} entries, and needs {min_length}",
    "too_long": "has more entries than the limit of {max_length}",
}


def _number(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("expected a number")
    if isinstance(value, str):  # As copied from a document.
        return value.replace("\N{MINUS SIGN}", "-").replace("\N{EN DASH}", "-")
    return value


Number = Annotated[float, BeforeValidator(_number)]
Whole = Annotated[int, BeforeValidator(_number)]


def _advice(key: str, known: Collection[str]) -> str:
    if key.isdigit():  # {height: 0,5} has the key 5.
        return POINT
    if close := difflib.get_close_matches(key.lower(), known, 1, 0.7):
        return f"did you mean {close[0]}?"
    return f"the keys are {', '.join(known)}"


class Strict(BaseModel):
    """A section of a user's file: a mistyped key is an error, and so are NaN and infinity."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, str_strip_whitespace=True,
        coerce_numbers_to_str=True,
    )  # fmt: skip

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, content: Any) -> Any:
        if isinstance(content, dict) and cls.model_config["extra"] == "forbid":
            for key in (str(key) for key in content if key not in cls.model_fields):
                about = {"key": key[:60], "advice": _advice(key[:60], cls.model_fields)}
                raise PydanticCustomError("unknown_key", "unknown key; {advice}", about)
        return content

    @field_validator("*", mode="before")
    @classmethod
    def _keyword_in_any_case(cls, value: object, info: ValidationInfo) -> object:
        kind = cls.model_fields[str(info.field_name)].annotation
        if get_origin(kind) is Literal and isinstance(value, str):
            return {str(k).lower(): k for k in get_args(kind)}.get(value.strip().lower(), value)
        return value


def _worded(fault: ErrorDetails) -> str:
    kind, given, about = fault["type"], fault["input"], fault.get("ctx", {})
    keys = (*fault["loc"], about["key"]) if kind == "unknown_key" else fault["loc"]
    where = "".join(f"[{k}]" if isinstance(k, int) else f".{k}" for k in keys if k != "[key]")
    message = fault["msg"].removeprefix("Value error, ")
    if kind in PLAINER:
        message = PLAINER[kind].format_map(about)
    if given is None:
        message = "has no value; give one, or remove the key"
    elif kind == "too_long" and isinstance(given, list) and all(type(n) is int for n in given[::2]):
        message += f"; {POINT}"
    elif isinstance(given, str | int | float):
        message += f", got {given!r:.60}"
    return ": ".join(filter(None, (where.removeprefix("."), message)))


def validated(model: type[Model], content: object, source: object) -> Model:
    """`content` as `model`, or one line that names the source, the key and what is wrong."""
    try:
        return model.model_validate(content)
    except ValidationError as error:
        # A mistyped key may be the cause of the other faults.
        first = min(error.errors(), key=lambda fault: fault["type"] != "unknown_key")
        raise BadInputError(f"{source}: {_worded(first)}") from error


def settings_for(model: type[Model], settings: Mapping[str, object]) -> Model:
    """Those of `settings` that are its own."""
    own = {name: value for name, value in settings.items() if name in model.model_fields}
    return validated(model, own, "setting")
