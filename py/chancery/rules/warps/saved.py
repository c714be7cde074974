"""The way back from JSON. `json.dumps` already writes every value here, as nested arrays."""

from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, cast, get_args, get_origin, get_type_hints

from chancery.rules.errors import ChanceryError

Value = TypeVar("Value")


def rebuild(shape: type[Value], data: object) -> Value:
    """Turn what `json.loads` gave back into a Pool, Roll, Attempt, Result, Challenge or Cumulative.

    Each is checked as a new one would be. Fields are matched by position, so one that is added
    later must go last and have a default.
    """
    try:
        return cast(Value, _rebuild(shape, data))
    except (TypeError, ValueError) as error:
        raise ChanceryError(f"This saved {shape.__name__.lower()} is damaged. {error}") from error


@cache
def _fields(shape: Any) -> tuple[Any, ...]:
    return tuple(get_type_hints(shape).values())


def _rebuild(shape: Any, data: object) -> Any:
    if type(data) is shape and not isinstance(data, tuple):
        return data
    if shape is float and type(data) is int:
        return data
    origin = get_origin(shape)
    if origin in (Union, UnionType):
        present = next(option for option in get_args(shape) if option is not NoneType)
        return None if data is None else _rebuild(present, data)
    if origin is None and issubclass(shape, Enum):
        return shape(data)
    if isinstance(data, list | tuple):
        if origin is tuple:
            return tuple(_rebuild(get_args(shape)[0], item) for item in data)
        if issubclass(shape, tuple) and len(data) <= len(_fields(shape)):
            value = shape(*map(_rebuild, _fields(shape), data))
            return value.checked() if hasattr(value, "checked") else value
    raise TypeError(f"Expected {shape.__name__}, not {type(data).__name__}.")
