"""What runs on a cluster's worker: a check that it is the client's twin, and then the task."""

import hashlib
import pickle
import sys
import zlib
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from importlib.metadata import version
from pathlib import Path

from sim._version import __version__
from sim.core.content import data_folder

_LIBRARIES = ("joblib", "msgspec", "numba", "numpy", "polars")
"""Those whose objects travel, or that take part in a game."""

Fingerprint = Mapping[str, str]


@cache
def fingerprint() -> Fingerprint:
    """All that must be the same at both ends, each under the words that name it in an error."""
    package, data = Path(__file__).parents[1], data_folder("")
    return {
        "tabletop-sim": __version__,
        "rules, bots or other code with the hash": _hash(package, package.rglob("*.py")),
        "shipped content with the hash": _hash(data, data.rglob("*.toml")),
        "Python": "{}.{}".format(*sys.version_info),
        **{name: ".".join(version(name).split(".")[:2]) for name in _LIBRARIES},
    }


def _hash(root: Path, files: Iterable[Path]) -> str:
    """The same for a wheel and a checkout, whatever their line endings and editors' leavings."""
    digest = hashlib.sha256()
    for name in sorted(file.relative_to(root).as_posix() for file in files):
        if "/." not in f"/{name}":
            digest.update(name.encode() + (root / name).read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:12]


def perform(expected: Fingerprint, task: bytes) -> bytes | str:
    """The task's pickled result, or else what this worker has that the client has not."""
    for part, own in fingerprint().items():
        if own != expected.get(part):
            return f"has {part} {own}, but this machine has {expected.get(part)}"
    return pickle.dumps(pickle.loads(zlib.decompress(task))(), pickle.HIGHEST_PROTOCOL)


def make_gate() -> Callable[[Fingerprint, bytes], bytes | str]:
    """The function that Dask calls for every task, so a worker that joins late is checked too.

    A nested function travels as code, not by name. So the scheduler needs no tabletop-sim, and a
    worker without it can say so.
    """

    def sim_task(expected: Fingerprint, task: bytes) -> bytes | str:
        from distributed import get_worker

        try:
            from sim import __version__ as own

            if own != expected["tabletop-sim"]:
                answer: bytes | str = (
                    f"has tabletop-sim {own}, but this machine has {expected['tabletop-sim']}"
                )
            else:
                from sim.core.cluster_worker import perform

                answer = perform(expected, task)
        except ImportError as error:
            answer = f"cannot import tabletop-sim ({error})"
        return answer if isinstance(answer, bytes) else f"{get_worker().address} {answer}"

    return sim_task
