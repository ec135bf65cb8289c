"""Signs of life on stderr during long work."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

_QUIET_SECONDS = 1.0
_SECONDS_WORTH_TELLING = 2.0


def notify(message: str) -> None:
    """Control characters are spelled out, so that a user's text cannot steer the terminal."""
    printable = (c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in message)
    print("".join(printable), file=sys.stderr, flush=True)


@contextmanager
def spinner(message: str) -> Iterator[None]:
    """Show a message while a block runs: with a spinner on a terminal, otherwise as one line."""
    if not sys.stderr.isatty():
        print(message, file=sys.stderr, flush=True)
        yield
        return
    from rich.console import Console

    with Console(stderr=True).status(message):
        yield


@contextmanager
def progress_bar(label: str | None, total: float) -> Iterator[Callable[[float], None]]:
    """Yield a function that counts work done. A bar appears on a terminal once work drags on."""
    started = time.monotonic()
    done = 0.0
    show: Callable[[], None] | None = None

    def start_bar() -> Callable[[], None]:
        from rich.console import Console
        from rich.progress import Progress

        bar = stack.enter_context(Progress(console=Console(stderr=True), transient=True))
        task = bar.add_task(label or "", total=total)
        return lambda: bar.update(task, completed=done)

    def count(amount: float) -> None:
        nonlocal done, show
        done += amount
        if (
            label
            and show is None
            and time.monotonic() - started > _QUIET_SECONDS
            and sys.stderr.isatty()
        ):
            show = start_bar()
        if show is not None:
            show()

    with ExitStack() as stack:
        yield count


@contextmanager
def timed_progress(label: str, total: float) -> Iterator[Callable[[float], None]]:
    """A progress bar that also estimates the time of long work, once, even off a terminal."""
    started = time.monotonic()
    done = 0.0
    has_estimated = False

    def count(amount: float) -> None:
        nonlocal done, has_estimated
        done += amount
        elapsed = time.monotonic() - started
        if not has_estimated and elapsed > _QUIET_SECONDS:
            has_estimated = True
            if (seconds := elapsed * total / done) > _SECONDS_WORTH_TELLING:
                notify(f"{label}: about {duration(seconds)}.")
        count_on_bar(amount)

    with progress_bar(label, total) as count_on_bar:
        yield count


def duration(seconds: float) -> str:
    if seconds < 100:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:.1f} h"
