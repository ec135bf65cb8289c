import gc
import os
from unittest.mock import patch

import pytest

# An index past the end of a record's row would otherwise overwrite the next field unnoticed.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")
# Each core has a process of tests already.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("POLARS_MAX_THREADS", "1")


def pytest_collection_finish():
    """The libraries and the tests last to the end, so the collector need not keep scanning them."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True, scope="session")
def _no_figures_for_phones():
    """Every figure is drawn, but only once. tests/test_reports.py has them drawn for phones too."""
    with patch("sim.reports.pages._phone_picture", lambda figure: ""):
        yield
