#!/usr/bin/env bash
# Set up, then evaluate the synthetic fixture with the tiny model. Further options go to `evaluator evaluate`.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh
exec .venv/bin/evaluator evaluate fixtures/late-delivery --mode ensemble --profile tiny --out runs/late-delivery "$@"
