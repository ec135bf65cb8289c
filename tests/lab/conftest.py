import pytest


@pytest.fixture
def few_markets(monkeypatch):
    """A short race, for tests that do not ask how good its winner is."""
    monkeypatch.setattr("sim.studies.lab.market._CANDIDATES", 6)
