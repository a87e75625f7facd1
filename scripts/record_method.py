"""Record what the present method derives from fixed inputs, for tests/runs/test_method.py.

python scripts/record_method.py                 # after raising METHOD in evaluator/core/method.py
python scripts/record_method.py --unreleased    # while no release has had this number
"""

import json
import sys
from pathlib import Path

from evaluator.core.method import METHOD


def main() -> None:
    sys.path.insert(0, str(Path(__file__).parents[1]))
    from tests.support.method import RECORD, derived_digests

    before, now = json.loads(RECORD.read_bytes()), {"method": METHOD, "digests": derived_digests()}
    if before != now and before["method"] == METHOD and "--unreleased" not in sys.argv:
        sys.exit(f"Method {METHOD} now derives something else. Raise METHOD, unless no release has had that number.")
    RECORD.write_text(json.dumps(now, indent=2) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
