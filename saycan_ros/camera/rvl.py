"""RVL, a lossless depth code: runs of zeros, and differences between the other pixels."""

import numpy as np
from numpy.typing import NDArray

from saycan_ros.core.errors import FaultError

MOST_PIXELS = 1 << 25
MOST_NIBBLES = 10
DAMAGED = "an RVL depth image is damaged or cut short"


def _numbers(payload: memoryview) -> NDArray[np.int32]:
    """Each nibble holds three bits, lowest first, and a fourth that says that more follow.

    They fill little-endian 32-bit words from the top.
    """
    octets = np.frombuffer(payload, "<u4", len(payload) // 4).astype(">u4").view(np.uint8)
    nibbles = np.column_stack([octets >> 4, octets & 15]).ravel()
    ends = np.flatnonzero(nibbles < 8)
    lengths, numbers = np.diff(ends, prepend=-1), nibbles[ends].astype(np.int32)
    if lengths.max(initial=0) > MOST_NIBBLES:
        raise FaultError(DAMAGED)
    longer, back = np.flatnonzero(lengths > 1), 1
    while len(longer):
        numbers[longer] = numbers[longer] << 3 | nibbles[ends[longer] - back] & 7
        back += 1
        longer = longer[lengths[longer] > back]
    return numbers


def decode_rvl(payload: memoryview, width: int, height: int) -> NDArray[np.uint16]:
    if not 0 < width * height <= MOST_PIXELS:
        raise FaultError(f"{DAMAGED}: it claims to be {width}x{height}")
    numbers, runs, heads, at, left = _numbers(payload), [], [], 0, width * height
    while left > 0 and at + 2 <= len(numbers):
        zeros, others = numbers.item(at), numbers.item(at + 1)
        runs += [zeros, others]
        heads += [at, at + 1]
        at, left = at + 2 + others, left - zeros - others
    if left or at > len(numbers):
        raise FaultError(DAMAGED)
    zigzag = np.delete(numbers[:at], heads)
    pixels = np.zeros(width * height, np.uint16)
    filled = np.repeat(np.arange(len(runs)) % 2 == 1, runs)
    pixels[filled] = np.cumsum((zigzag >> 1) ^ -(zigzag & 1))
    return pixels.reshape(height, width)
