"""The base of the model's immutable values."""

from typing import Any, ClassVar, NoReturn, Self, dataclass_transform


@dataclass_transform(frozen_default=True)
class Value:
    """Acts as a frozen dataclass: annotations are the fields, and class attributes their defaults.

    Importing `dataclasses` itself would add a third to the run time of `pegsol solve english`.
    """

    _fields: ClassVar[tuple[str, ...]] = ()
    _required: ClassVar[int] = 0  # how many of the fields have no default. They come first

    def __init_subclass__(cls) -> None:
        own = (name for name, kind in cls.__annotations__.items() if "ClassVar" not in str(kind))
        cls._fields = (*cls._fields, *own)
        cls._required = sum(not hasattr(cls, name) for name in cls._fields)

    def __init__(self, *values: Any, **named: Any) -> None:
        fields, given = self._fields, len(values)
        if named or not self._required <= given <= len(fields):
            allowed, needed = set(fields[given:]), set(fields[given : self._required])
            if given > len(fields) or not needed <= named.keys() <= allowed:
                raise TypeError(f"a {type(self).__name__} takes each of these once: {', '.join(fields)}")
            self.__dict__.update(named)
        self.__dict__.update(zip(fields, values))  # noqa: B905  (even strict=False would double the cost)

    def _replace(self, **changes: Any) -> Self:
        """A copy with some fields changed. Cached properties are copied too, so they would go stale."""
        if not changes.keys() <= set(self._fields):
            raise TypeError(f"a {type(self).__name__} has only these fields: {', '.join(self._fields)}")
        copy = object.__new__(type(self))
        copy.__dict__.update(self.__dict__, **changes)
        return copy

    def _key(self) -> tuple[Any, ...]:
        return tuple([getattr(self, name) for name in self._fields])

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={getattr(self, name)!r}" for name in self._fields)
        return f"{type(self).__name__}({fields})"

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")

    __delattr__ = __setattr__
