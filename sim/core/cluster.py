"""A Dask cluster as the rest of the code knows it. Dask is imported only once one is used."""

import logging
import re
import sys
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sim.core.errors import InputError
from sim.core.names import quoted

if TYPE_CHECKING:
    from sim.core.cluster_client import Connection

_ADDRESS = re.compile(r"tcp://([\w.-]{1,253}|\[[0-9a-f:.]+\]):(\d{1,5})/?", re.ASCII)


class ClusterError(InputError):
    """The cluster cannot do the work. What it has finished is sound."""


@dataclass(frozen=True)
class Cluster:
    address: str

    def connection(self) -> "Connection":
        """This process's one connection to the scheduler, which lasts until the process ends."""
        if not sys.modules.get("distributed"):
            _import_dask_quietly()
        from sim.core.cluster_client import connect

        return connect(self.address)


def read_address(text: object) -> str:
    found = _ADDRESS.fullmatch(text.strip().lower()) if isinstance(text, str) else None
    if not found or not 0 < int(found[2]) < 1 << 16:
        raise InputError(
            f"--cluster {quoted(str(text))} is not of the form tcp://HOST:PORT. Give the address "
            "that `dask scheduler` prints, such as tcp://127.0.0.1:8786."
        )
    return f"tcp://{found[1]}:{int(found[2])}"


def _import_dask_quietly() -> None:
    """Dask logs tracebacks of what is reported here in words. A program's own Dask is let be."""
    try:
        import distributed  # noqa: F401
    except ImportError:
        raise InputError(
            "--cluster needs Dask, which is not installed. Install tabletop-sim with its extra "
            "`cluster`. In a checkout: pip install '.[cluster]'"
        ) from None
    for name in ("distributed", "distributed.client", "tornado.application"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
