"""What a button or a modal means, as a typed value that writes and reads its own `custom_id`.

Ids stay in members' channels for good. A released trigger may gain fields with defaults, and nothing else.
"""

import dataclasses
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, ClassVar, Self, dataclass_transform, get_args, get_origin


@dataclass_transform(frozen_default=True)
class Trigger:
    """Fields may be `str`, `int`, `bool` or a `StrEnum`, or one of those or None. The last may hold colons.

    No number is negative, and `Annotated[int, range(1, 11)]` allows only those.

    >>> class Turn(Trigger, name="turn"):
    ...     page: int
    ...     wide: bool | None = None
    >>> Turn(3).custom_id, Turn.parse("turn:3:1")
    ('turn:3', Turn(page=3, wide=True))
    """

    name: ClassVar[str]
    _fields: ClassVar[list[tuple[dataclasses.Field[Any], Callable[[str], Any]]]]

    def __init_subclass__(cls, name: str = "") -> None:
        cls.name = name
        made: Any = dataclasses.dataclass(frozen=True)(cls)
        cls._fields = [(field, _reader(field.type)) for field in dataclasses.fields(made)]

    @property
    def custom_id(self) -> str:
        """Write the id. Fields at the end that have their default are left out."""
        fields = [field for field, _ in self._fields]
        while fields and getattr(self, fields[-1].name) == fields[-1].default:
            fields.pop()
        return ":".join([self.name, *(_written(getattr(self, field.name)) for field in fields)])

    @classmethod
    def parse(cls, custom_id: str) -> Self:
        """Read an id, or raise `ValueError` if this class did not write it."""
        fields = cls._fields
        name, *parts = custom_id.split(":", len(fields))
        if name != cls.name or len(parts) < sum(field.default is dataclasses.MISSING for field, _ in fields):
            raise ValueError(f"{custom_id!r} is no {cls.__name__}")
        return cls(*(read(part) for part, (_, read) in zip(parts, fields, strict=False)))


Key = Annotated[int, range(2**63)]  # a number that a database can hold


def _written(value: object) -> str:
    if value is None:
        return ""
    return str(int(value) if isinstance(value, bool) else value)


def _reader(kind: Any) -> Callable[[str], Any]:
    """Give the function that reads a field of this type from its text."""
    if get_origin(kind) is Annotated:
        return partial(_number, allowed=get_args(kind)[1])
    if get_args(kind):
        read = _reader(get_args(kind)[0])
        return lambda text: read(text) if text else None
    if kind is bool:
        return lambda text: bool(_number(text, range(2)))
    return _number if kind is int else kind


def _number(text: str, allowed: range | None = None) -> int:
    if (number := int(text)) < 0 or (allowed and number not in allowed):
        raise ValueError(f"{number} is out of range")
    return number
