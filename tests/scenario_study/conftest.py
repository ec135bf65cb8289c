import pytest

from tests.scenario_study.made_up import made_up_games


@pytest.fixture
def made_up():
    with made_up_games():
        yield
