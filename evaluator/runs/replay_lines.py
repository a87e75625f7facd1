"""What `replay` did and found, in words."""

from evaluator.core.method import METHOD
from evaluator.core.types import Text
from evaluator.runs.audit import AUDIT_NAMES
from evaluator.runs.replay import Replay

_MOST_SHOWN = 20

_AUDITED = Text(
    ko="저장된 자료를 점검하였습니다: 파일 해시, 응답과 문법, 지적된 문구의 위치, 점수 합산.",
    en="Audited the stored data: file hashes, replies against their grammars, spans, and scores against their marks.",
)
_DERIVED = Text(ko="결과를 처음부터 다시 도출하였습니다.", en="Derived the result again.")
_OTHER_METHOD = Text(
    ko="검사 방법 {then}으로 만든 결과이고 지금은 방법 {now}이므로, 다시 도출하지는 않았습니다.",
    en="Not derived again: method {then} made this run, and the present one is {now}.",
)
_NOT_DERIVED = Text(ko="파일이 바뀌어 다시 도출할 수 없었습니다.", en="Not derived again, since files were changed.")
_EDITED = Text(ko="바뀌었거나 없는 파일: {name}", en="Edited or missing: {name}")
_FAULT = Text(ko="{name}: {place} ({code})", en="{name}: {place} ({code})")
_DIFFERS = Text(ko="저장된 결과와 다름: {place}", en="Differs from the stored result: {place}")
_MORE = Text(ko="… 그 밖에 {count}건.", en="... and {count} more.")
_OTHER_RELEASE = Text(ko="릴리스 {release}이(가) 만든 결과입니다.", en="Release {release} made this run.")
_AGREES = Text(ko="바뀐 파일도, 어긋나는 값도 없습니다.", en="No file was edited, and nothing differs.")


def replay_lines(replayed: Replay) -> list[Text]:
    did = _DERIVED if replayed.derived else _NOT_DERIVED
    if replayed.method != METHOD:
        did = _OTHER_METHOD.format(then=replayed.method, now=METHOD)
    found = [
        *(_EDITED.format(name=name) for name in replayed.edited),
        *(_FAULT.format(name=AUDIT_NAMES[each.code], place=each.place, code=each.code) for each in replayed.faults),
        *(_DIFFERS.format(place=place) for place in replayed.differences),
    ]
    if len(found) > _MOST_SHOWN:
        found[_MOST_SHOWN:] = [_MORE.format(count=len(found) - _MOST_SHOWN)]
    if replayed.differences and replayed.other_release:
        found.append(_OTHER_RELEASE.format(release=replayed.other_release))
    return [_AUDITED, did, *(found or [_AGREES])]
