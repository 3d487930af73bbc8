"""The little of Protocol Buffers that an ONNX file needs. Importing the onnx package takes about a second."""

import struct
from collections import defaultdict
from collections.abc import Iterator, Mapping

Pieces = tuple[bytes | memoryview, ...]
"""Bytes or a message, still to be joined: weights are then copied once, and not for each message around them."""
Value = int | float | str | Pieces

_WHOLE, _SIZED, _FLOAT = 0, 2, 5
"""The wire types."""


def message(fields: Mapping[int, Value | list]) -> Pieces:
    """Values by their fields' numbers. A list is a repeated field."""

    def pieces() -> Iterator[bytes | memoryview]:
        for number, values in fields.items():
            for value in values if isinstance(values, list) else [values]:
                if isinstance(value, int):
                    yield _varint(number << 3 | _WHOLE) + _varint(value % 2**64)
                elif isinstance(value, float):
                    yield _varint(number << 3 | _FLOAT) + struct.pack("<f", value)
                else:
                    inner = (value.encode(),) if isinstance(value, str) else value
                    yield from (_varint(number << 3 | _SIZED), _varint(sum(map(len, inner))), *inner)

    return tuple(pieces())


def parts(data: memoryview) -> dict[int, list[memoryview]]:
    """A message's strings, bytes and inner messages by their fields' numbers."""
    found, at = defaultdict(list), 0
    while at < len(data):
        tag, at = _read_varint(data, at)
        if tag & 7 == _FLOAT:
            at += 4
            continue
        value, at = _read_varint(data, at)
        if tag & 7 == _SIZED:
            found[tag >> 3].append(data[at : at + value])
            at += value
    return found


def _varint(value: int) -> bytes:
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + _varint(value >> 7)


def _read_varint(data: memoryview, at: int) -> tuple[int, int]:
    if data[at] < 128:
        return data[at], at + 1
    rest, end = _read_varint(data, at + 1)
    return data[at] & 127 | rest << 7, end
