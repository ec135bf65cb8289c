"""Signs of life on stderr during long work."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

_QUIET_SECONDS = 1.0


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
def progress_bar(label: str | None, total: int) -> Iterator[Callable[[int], None]]:
    """Yield a function that counts work done. A bar appears on a terminal once work drags on."""
    started = time.monotonic()
    done = 0
    show: Callable[[], None] | None = None

    def start_bar() -> Callable[[], None]:
        from rich.console import Console
        from rich.progress import Progress

        bar = stack.enter_context(Progress(console=Console(stderr=True), transient=True))
        task = bar.add_task(label or "", total=total)
        return lambda: bar.update(task, completed=done)

    def count(amount: int) -> None:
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
