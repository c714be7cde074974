"""Read untrusted JSON against the same annotations that mypy checks."""

import re
from collections.abc import Callable
from functools import cache, reduce
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NotRequired, Required, Union, get_args, get_origin, is_typeddict

from chancery.rules.errors import ChanceryError

Reader = Callable[[Any], Any]


class Misshapen(ChanceryError):
    def __init__(self, fault: str, *path: str) -> None:
        super().__init__(f"{'.'.join(path) or 'it'} {fault}")
        self.fault, self.path = fault, path


def read(shape: Any, value: Any) -> Any:
    """Return the value as that shape, or say which part is wrong.

    `Annotated` adds a limit: a range bounds a number or a length, and a string is a pattern to match.
    """
    return _reader(shape)(value)


@cache
def _reader(shape: Any) -> Reader:
    origin, parts = get_origin(shape), get_args(shape)
    if shape is Any:
        return lambda value: value
    if origin in (Required, NotRequired):
        return _reader(parts[0])
    if origin is Annotated:
        return reduce(_limited, parts[1:], _reader(parts[0]))
    if origin is Literal:
        choices = ", ".join(map(str, parts))
        return _tested(lambda value: type(value) is type(parts[0]) and value in parts, f"one of {choices}")
    if origin in (Union, UnionType):
        (present,) = (_reader(part) for part in parts if part is not NoneType)
        return lambda value: None if value is None else present(value)
    if origin in (list, tuple):
        as_list, item = _reader(list), _reader(parts[0])
        return lambda value: origin(map(item, as_list(value)))
    if origin is dict:
        as_dict, key, item = _reader(dict), _reader(parts[0]), _reader(parts[1])
        return lambda value: {key(name): item(part) for name, part in as_dict(value).items()}
    if is_typeddict(shape):
        return _record(shape.__annotations__, shape.__required_keys__)
    if hasattr(shape, "_fields"):
        record = _record(shape.__annotations__, frozenset(shape._fields) - set(shape._field_defaults))
        return lambda value: shape(**record(value))
    names = {int: "a whole number", str: "text", bool: "true or false", list: "a list", dict: "a record"}
    return _tested(lambda value: type(value) is shape, names[shape])


def plain(value: Any) -> Any:
    """The JSON form that `read` turns back into these named tuples."""
    if hasattr(value, "_asdict"):
        return {name: plain(part) for name, part in value._asdict().items()}
    return list(map(plain, value)) if isinstance(value, tuple) else value


def _tested(passes: Callable[[Any], object], wanted: str) -> Reader:
    def reader(value: Any) -> Any:
        if not passes(value):
            raise Misshapen(f"must be {wanted}")
        return value

    return reader


def _limited(inner: Reader, limit: range | str) -> Reader:
    def reader(value: Any) -> Any:
        value = inner(value)
        if isinstance(limit, str):
            if not re.fullmatch(limit, value):
                raise Misshapen("is not in the expected form")
        elif isinstance(value, int):
            if value not in limit:
                raise Misshapen(f"must be from {limit[0]} to {limit[-1]}")
        elif len(value) not in limit:
            raise Misshapen(f"must have a length of {limit[0]} to {limit[-1]}")
        return value

    return reader


def _record(fields: dict[str, Any], required: frozenset[str]) -> Reader:
    as_dict, readers = _reader(dict), {name: _reader(shape) for name, shape in fields.items()}

    def reader(value: Any) -> dict[str, Any]:
        if missing := required - as_dict(value).keys():
            raise Misshapen("is missing", min(missing))
        record = {}
        for name, part in value.items():
            if name not in readers:
                raise Misshapen("is not a known field", name[:40])
            try:
                record[name] = readers[name](part)
            except Misshapen as error:
                raise Misshapen(error.fault, name, *error.path) from None
        return record

    return reader
