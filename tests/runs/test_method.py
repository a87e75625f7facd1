import json

from evaluator.core.method import METHOD
from tests.support.method import RECORD, derived_digests


def test_derived_output_changes_only_with_a_new_method_number():
    """Else `replay` would fail every stored run. Raise METHOD, then run `python scripts/record_method.py`."""
    assert {"method": METHOD, "digests": derived_digests()} == json.loads(RECORD.read_bytes())
