"""Names and words as the numbers that kernels hold."""

import hashlib
from enum import IntEnum
from typing import Any


class Word(IntEnum):
    """Words numbered from 0."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[int]) -> int:
        return count


def word_of(number: IntEnum) -> str:
    return number.name.lower().replace("_", "-")


def key_of(name: str) -> int:
    """A name's hash, as a signed word."""
    return int.from_bytes(hashlib.blake2b(name.encode(), digest_size=8).digest(), signed=True)


def fill(record: Any, **fields: Any) -> None:
    """Set a record's fields. A list fills the start of its row."""
    for name, value in fields.items():
        if isinstance(value, list):
            record[name][: len(value)] = value
        else:
            record[name] = value
