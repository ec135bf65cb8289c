"""Random numbers inside kernels: hashes of a game's luck, with no state of their own."""

from sim.core.compiling import compiled
from sim.core.references import wrapped

_GOLDEN = 0x9E3779B97F4A7C15 - (1 << 64)
_FIRST = 0xBF58476D1CE4E5B9 - (1 << 64)
_SECOND = 0x94D049BB133111EB - (1 << 64)


@compiled
def mix(word: int, other: int) -> int:
    """A hash of two words, by SplitMix64's finaliser. The masks make the shifts unsigned."""
    word ^= ~other * _GOLDEN
    word = (word ^ word >> 30 & (1 << 34) - 1) * _FIRST
    word = (word ^ word >> 27 & (1 << 37) - 1) * _SECOND
    return wrapped(word ^ word >> 31 & (1 << 33) - 1)


@compiled
def below(word: int, limit: int) -> int:
    """A number from 0 up to the limit."""
    return (word & (1 << 40) - 1) * limit >> 40
