"""Walking JSON that may have any shape."""

import re
from collections.abc import Mapping
from functools import cached_property

from rules.text.names import clean, fold

_INTEGER = re.compile(r"[+-]?\d{1,9}(?:\.0+)?")
_LONGEST = 200


class Node:
    """A JSON value. What is missing, or of another type than the one asked for, is empty and never an error."""

    def __init__(self, value: object = None) -> None:
        self.value = value
        self._children: dict[str, Node] = {}

    def __bool__(self) -> bool:
        return self.value is not None

    def __getitem__(self, key: str) -> "Node":
        # Children are kept so that each object's members are indexed only once.
        if key not in self._children:
            self._children[key] = Node(self.members.get(key))
        return self._children[key]

    @cached_property
    def members(self) -> Mapping[str, object]:
        """An object's members, by lower-case name."""
        return {name.strip().lower(): each for name, each in self.value.items()} if isinstance(self.value, dict) else {}

    def elements(self) -> list["Node"]:
        return [Node(child) for child in self.value] if isinstance(self.value, list) else []

    @property
    def text(self) -> str:
        return clean(self.value[:_LONGEST]) if isinstance(self.value, str) else ""

    @property
    def word(self) -> str:
        """The text folded, for comparing."""
        return fold(self.text)

    @property
    def number(self) -> int | None:
        """The value as an integer, even if it was saved as `"3"` or `3.0`. None if it is not one."""
        if isinstance(self.value, int) and not isinstance(self.value, bool):
            return max(-(10**9) + 1, min(self.value, 10**9 - 1))
        text = str(self.value) if isinstance(self.value, float) else self.text
        return int(text.partition(".")[0]) if _INTEGER.fullmatch(text) else None

    @property
    def is_true(self) -> bool:
        return self.value is True or self.word == "true" or self.number == 1

    @property
    def is_false(self) -> bool:
        return self.value is False or self.word == "false" or self.number == 0
