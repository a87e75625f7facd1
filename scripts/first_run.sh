#!/usr/bin/env bash
# Set up, then evaluate the synthetic fixture with the small model. Further options go to `evaluator evaluate`.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh
exec .venv/bin/evaluator evaluate fixtures/late-delivery --mode quick --profile small --out runs/late-delivery "$@"
