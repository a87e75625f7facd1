#!/usr/bin/env bash
# Write requirements.lock, a pip constraints file for every extra and platform. It needs uv.
set -euo pipefail
cd "$(dirname "$0")/.."

uv pip compile --quiet --universal --python-version 3.11 --all-extras --no-annotate \
    --custom-compile-command scripts/lock.sh --output-file requirements.lock "$@" pyproject.toml
