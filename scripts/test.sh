#!/usr/bin/env bash
# Set up, then run the tests that need no model, on every core. Further options go to pytest.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh
exec .venv/bin/pytest --numprocesses auto --dist worksteal "$@"
