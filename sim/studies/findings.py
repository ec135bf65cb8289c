"""What studies of any game report. Saved runs hold these records, so their fields must last."""

from dataclasses import dataclass

from sim.core.content import Library
from sim.core.english import listing
from sim.core.statistics import Estimate

TELLING_WIN_RATES = (0.2, 0.8)
"""Outside these, a win rate has little room to move, and the margin says more."""


@dataclass(frozen=True, kw_only=True)
class Contrast:
    """The games with one thing against those without. `used` is the share that made use of it."""

    id: str
    name: str
    games: int
    win_rate: Estimate
    delta: Estimate
    margin_delta: Estimate
    too_close_to_call: bool
    used: Estimate | None = None


def custom_content(library: Library) -> list[str]:
    """What the user has added or changed, in sentences."""
    files, changes = [path for path, _ in library.custom_files], library.changes
    lines = [f"With the content of {listing(files)}."] * bool(files)
    return lines + [f"Changed: {', '.join(changes)}."] * bool(changes)
