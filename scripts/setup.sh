#!/usr/bin/env bash
# Make .venv with the locked dependencies and the embedded CPU engine. It does nothing while .venv is current.
set -euo pipefail
cd "$(dirname "$0")/.."

wanted=$(cat pyproject.toml requirements.lock | cksum)
if [[ $(cat .venv/installed 2>/dev/null) != "$wanted" ]]; then
    "${PYTHON:-python3}" -m venv .venv
    .venv/bin/pip install --quiet --constraint requirements.lock --editable ".[cpu,dev]"
    echo "$wanted" > .venv/installed
fi
