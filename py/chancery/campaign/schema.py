"""Reads untrusted JSON against the same annotations that mypy checks, and writes records as JSON."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sized
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from functools import cache, reduce
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NoReturn,
    NotRequired,
    Required,
    TypeVar,
    Union,
    cast,
    get_args,
    get_origin,
    is_typeddict,
    overload,
)

from chancery.rules.errors import ChanceryError

Value = TypeVar("Value")
Record = TypeVar("Record", bound=Mapping[str, object])
Reader = Callable[[object], object]

_TYPE_NAMES: dict[object, str] = {int: "a whole number", str: "text", bool: "true or false"}
_SCALARS = frozenset({int, str, bool, NoneType})


class SchemaError(ChanceryError):
    """A value that does not fit its schema. `path` leads to the part that is wrong."""

    def __init__(self, fault: str, *path: str) -> None:
        super().__init__(f"{'.'.join(path) or 'it'} {fault}")
        self.fault, self.path = fault, path


@overload
def validate(schema: type[Value], value: object) -> Value: ...
@overload
def validate(schema: object, value: object) -> object: ...
def validate(schema: object, value: object) -> object:
    """Return the value as that type, or raise SchemaError.

    `Annotated` adds a limit: a range bounds a number or a length, and a string is a pattern to match.
    A union takes the first of its members that fits.
    """
    return _reader(schema)(value)


def check_all(schema: type, values: Iterable[object]) -> None:
    """Raise SchemaError if `validate` would refuse any of these records, a typed dict's or a named tuple's.

    Most of a backup's values recur, so records with the same fields are read as columns, and each
    different value in a column once.
    """
    by_names: dict[tuple[str, ...], list[dict[str, object]]] = defaultdict(list)
    for record in map(_as_dict, values):
        by_names[tuple(record)].append(record)
    for names, records in by_names.items():
        validate(schema, records[0])
        for name, column in zip(names, zip(*map(dict.values, records), strict=True), strict=True):
            # True equals 1, so only values of one type can stand for each other.
            is_uniform = len(kinds := set(map(type, column))) == 1 and kinds <= _SCALARS
            read = _reader(schema.__annotations__[name])
            for part in set(column) if is_uniform else column:
                read(part)


def plain(value: object) -> object:
    """The JSON form that `validate` turns back into these named tuples and dataclasses."""
    kind: type = type(value)
    if kind in _SCALARS:
        return value
    if (names := _field_names(kind)) is not None:
        return {name: plain(getattr(value, name)) for name in names}
    if isinstance(value, dict):
        return {key: plain(part) for key, part in value.items()}
    return [plain(part) for part in value] if isinstance(value, tuple | list) else value


@cache
def _field_names(kind: type) -> tuple[str, ...] | None:
    """Those that a dataclass or a named tuple is made from. Any other type has none."""
    if is_dataclass(kind):
        return tuple(field.name for field in fields(kind) if field.init)
    return getattr(kind, "_fields", None)


def without_empty(record: Record) -> Record:
    """A record less its empty and zero fields, which are stored by leaving them out."""
    return cast(Record, {name: value for name, value in record.items() if value})


@cache
def _reader(schema: object) -> Reader:
    origin = get_origin(schema)
    parts: tuple[object, ...] = get_args(schema)
    if schema in (object, Any) or isinstance(schema, TypeVar):
        return lambda value: value
    if origin in (Required, NotRequired):
        return _reader(parts[0])
    if origin is Annotated:
        return _in_one_step(parts[0], parts[1:], reduce(_limited, parts[1:], _reader(parts[0])))
    if origin is Literal:
        kind, choices = type(parts[0]), ", ".join(map(str, parts))
        return lambda value: value if type(value) is kind and value in parts else _refuse(f"one of {choices}")
    if origin in (Union, UnionType):
        return _either(parts)
    if origin in (list, tuple):
        item, sequence = _reader(parts[0]), list if origin is list else tuple
        return lambda value: sequence(map(item, _as_list(value)))
    if origin is dict:
        key, item = _reader(parts[0]), _reader(parts[1])
        return lambda value: {key(name): item(part) for name, part in _as_dict(value).items()}
    if schema in _TYPE_NAMES:
        return lambda value: value if type(value) is schema else _refuse(_TYPE_NAMES[schema])
    assert isinstance(schema, type), schema
    return _class_reader(schema)


def _class_reader(schema: type) -> Reader:
    """For an enum, a typed dict, a dataclass or a named tuple."""
    if issubclass(schema, Enum):
        named = _reader(Literal[tuple(member.value for member in schema)])
        return lambda value: schema(named(value))
    annotations: dict[str, object] = schema.__annotations__
    if is_typeddict(schema):
        return _record(annotations, vars(schema)["__required_keys__"])
    if is_dataclass(schema):
        given = [field for field in fields(schema) if field.init]
        annotations = {field.name: field.type for field in given}
        required = {field.name for field in given if field.default is field.default_factory is MISSING}
    else:
        required = annotations.keys() - vars(schema)["_field_defaults"]
    record = _record(annotations, frozenset(required))
    return lambda value: schema(**record(value))


def _as_list(value: object) -> list[object]:
    if not isinstance(value, list):
        raise SchemaError("must be a list")
    return value


def _as_dict(value: object) -> dict[str, object]:
    if not isinstance(value, dict):
        raise SchemaError("must be a record")
    return value


def _refuse(wanted: str) -> NoReturn:
    raise SchemaError(f"must be {wanted}")


def _in_one_step(base: object, limits: tuple[object, ...], thorough: Reader) -> Reader:
    """A backup holds half a million limited numbers and texts. `thorough` names what is wrong with one."""
    ranges = [limit for limit in limits if isinstance(limit, range)]
    patterns = [limit for limit in limits if isinstance(limit, str)]
    lowest = max((limit.start for limit in ranges), default=0)
    allowed = range(lowest, min((limit.stop for limit in ranges), default=2**31))
    if base is int and all(limit.step == 1 for limit in ranges):
        return lambda value: value if type(value) is int and value in allowed else thorough(value)
    if base is str and len(patterns) == 1:
        # Compiling is slow, and a start-up reads few of the texts that it has schemas for.
        matcher = cache(lambda: re.compile(patterns[0]).fullmatch)
        return lambda value: (
            value if type(value) is str and len(value) in allowed and matcher()(value) else thorough(value)
        )
    return thorough


def _either(members: tuple[object, ...]) -> Reader:
    *others, last = [_reader(member) for member in members if member is not NoneType]
    is_optional = NoneType in members

    def reader(value: object) -> object:
        if value is None and is_optional:
            return None
        for other in others:
            try:
                return other(value)
            except SchemaError:
                continue
        return last(value)

    return reader


def _limited(inner: Reader, limit: object) -> Reader:
    if isinstance(limit, str):
        pattern = limit

        def matched(value: object) -> object:
            if not re.fullmatch(pattern, str(inner(value))):
                raise SchemaError("is not in the expected form")
            return value

        return matched
    assert isinstance(limit, range), limit
    allowed = limit

    def bounded(value: object) -> object:
        value = inner(value)
        if isinstance(value, int):
            if value not in allowed:
                raise SchemaError(f"must be from {allowed[0]} to {allowed[-1]}")
        elif len(cast(Sized, value)) not in allowed:
            raise SchemaError(f"must have a length of {allowed[0]} to {allowed[-1]}")
        return value

    return bounded


def _record(schemas: dict[str, object], required: frozenset[str]) -> Callable[[object], dict[str, object]]:
    readers = {name: _reader(schema) for name, schema in schemas.items()}

    def reader(value: object) -> dict[str, object]:
        written, record = _as_dict(value), {}
        if not required <= written.keys():
            raise SchemaError("is missing", min(required - written.keys()))
        for name, part in written.items():
            if name not in readers:
                raise SchemaError("is not a known field", name[:40])
            try:
                record[name] = readers[name](part)
            except SchemaError as error:
                raise SchemaError(error.fault, name, *error.path) from None
        return record

    return reader
