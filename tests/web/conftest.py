import pytest

from tests.support.web import running


@pytest.fixture
def site(tmp_path):
    with running(tmp_path) as site:
        yield site


@pytest.fixture
def judged(tmp_path):
    """With the scripted judge."""
    with running(tmp_path, model=True) as site:
        yield site


@pytest.fixture
def lawyer(site):
    return site.local()
