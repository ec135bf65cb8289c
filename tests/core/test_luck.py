"""Compiled luck is the hash that it is written as, whatever the compiler knows of its input."""

from typing import Annotated

from sim.core.compiling import compiled
from sim.core.kernels import Kernel
from sim.core.luck import mix
from sim.core.records import zeros
from sim.core.references import record_at

WORD = (1 << 64) - 1


class Seats:
    seat: int
    lucks: Annotated[list[int], 4]


@compiled
def draw(seats: Seats, seat: int) -> None:
    """A checked index tells the compiler that the seat is small, and so that the hash overflows."""
    seats.lucks[seat] = 1
    seats.lucks[seat] = mix(5, 16 + seat)


def split_mix(word, other):
    word ^= ~other * 0x9E3779B97F4A7C15 & WORD
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 & WORD
    word = (word ^ word >> 27) * 0x94D049BB133111EB & WORD
    return word ^ word >> 31


def test_each_seat_has_its_own_luck(tmp_path, monkeypatch):
    monkeypatch.setenv("SIM_CACHE_DIR", str(tmp_path))

    @Kernel("a test", tmp_path).entry(Seats)
    def run(rows):
        for index in range(len(rows)):
            draw(record_at(rows, index), record_at(rows, index).seat)

    rows = zeros(Seats, 4)
    rows["seat"] = range(4)
    run(rows)
    lucks = [luck & WORD for luck in rows["lucks"].diagonal().tolist()]
    assert lucks == [split_mix(5, 16 + seat) for seat in range(4)]
