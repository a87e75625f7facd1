import os
import signal
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from evaluator.cli import cli

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# A shell starts a background job with Ctrl-C ignored, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "shared" in item.fixturenames:
            item.add_marker("real")


@pytest.fixture(scope="session")
def shared():
    """The folder of real data beside the checkout."""
    if not (SHARED / "data").is_dir():
        pytest.skip("../shared is absent")
    return SHARED


@pytest.fixture(scope="session")
def server():
    """The address of a real vLLM server that serves the tiny profile's model."""
    if "EVALUATOR_TEST_SERVER" not in os.environ:
        pytest.skip("EVALUATOR_TEST_SERVER names no vLLM server")
    return os.environ["EVALUATOR_TEST_SERVER"]


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Keep every test away from the user's own library and records."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("EVALUATOR_HOME", str(folder))
    monkeypatch.delenv("EVALUATOR_LIBRARY", raising=False)
    monkeypatch.setenv("LANGUAGE", "en")
    return folder


@pytest.fixture
def run():
    """Run the command in process: `run("check", path, "--json")`."""
    return lambda *args, **options: CliRunner().invoke(cli, [str(a) for a in args], catch_exceptions=False, **options)
