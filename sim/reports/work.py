"""The notice of what a run has played, and how precisely."""

from typing import Protocol

from sim.core.english import counted


class Work(Protocol):
    @property
    def games(self) -> int: ...

    @property
    def resumed_games(self) -> int: ...

    @property
    def seconds(self) -> float: ...


def work_done(work: Work, precision: str) -> str:
    kept = f", and kept {work.resumed_games:,} from before" * (work.resumed_games > 0)
    return (
        f"Played {counted(work.games - work.resumed_games, 'game')} in {work.seconds:.1f} s{kept}. "
        f"Precision reached: {precision} (half the widest 95% interval)."
    )


def in_points(half_width: float) -> str:
    """That of a rate, which never looks like 0 unless it is."""
    return f"{100 * half_width:.{3 if 0 < half_width < 0.001 else 1}f} points"
