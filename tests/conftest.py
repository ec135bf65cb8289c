import gc
import os
from unittest.mock import patch

import pytest

# An index past the end of a record's row would otherwise overwrite the next field unnoticed.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_collection_finish():
    """The libraries and the tests last to the end, so the collector need not keep scanning them."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True, scope="session")
def _loose_figures():
    """Figures are drawn in full, but not fitted to their margins, which takes most of their time.

    The notebooks and other child processes still fit them.
    """
    with patch("matplotlib.layout_engine.ConstrainedLayoutEngine.execute", lambda *_: None):
        yield
