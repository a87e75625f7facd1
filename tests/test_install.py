import json
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from tests.support.panel import FIXTURE, saying_no
from tests.support.stand_in import stand_in

ROOT = Path(__file__).resolve().parent.parent


def call(*command, cwd=None):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


@pytest.fixture(scope="module")
def commands(tmp_path_factory):
    folder = tmp_path_factory.mktemp("venv")
    venv.create(folder, with_pip=True)
    return folder / "bin"


@pytest.mark.system
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_base_install_runs_the_main_job_outside_the_checkout_with_no_torch(commands, tmp_path, source):
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        call(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", tmp_path, ROOT)
        [package] = tmp_path.glob("*.whl")
    call(commands / "pip", "uninstall", "--quiet", "--yes", "legal-opinion-evaluator")
    call(commands / "pip", "install", "--quiet", "--no-compile", "--constraint", ROOT / "requirements.lock", package)
    with stand_in(saying_no) as server:
        options = ("--mode", "ensemble", "--profile", "tiny", "--server", server.url, "--json")
        result = json.loads(call(commands / "evaluator", "evaluate", FIXTURE, *options, cwd=tmp_path))
    mock = json.loads(call(commands / "evaluator", "canary", "--mock", "--json", cwd=tmp_path))

    assert result["finalization"]["pilot_status"] == "FINALIZED"
    assert (tmp_path / "runs" / "late-delivery-ensemble" / "report.html").is_file()
    assert mock["finalization"]["gold_eligible"]
    assert "torch" not in call(commands / "pip", "freeze")
