"""Libraries for tests: a small one from the articles quoted here, and the real one from ../shared.

The statutes and decisions are quoted from law.go.kr by way of legalize-kr and precedent-kr. They are government works.
"""

import atexit
import shutil
import tempfile
from functools import cache
from pathlib import Path

from evaluator.law.library.importer import import_library

CIVIL_CODE_1958 = {
    "제4조 (성년기)": "만20세로 성년이 된다.",
    "제387조 (이행기와 이행지체)": (
        "**①** 채무이행의 확정한 기한이 있는 경우에는 채무자는 기한이 도래한 때로부터 지체책임이 있다. "
        "채무이행의 불확정한 기한이 있는 경우에는 채무자는 기한이 도래함을 안 때로부터 지체책임이 있다.\n\n"
        "**②** 채무이행의 기한이 없는 경우에는 채무자는 이행청구를 받은 때로부터 지체책임이 있다."
    ),
    "제390조 (채무불이행과 손해배상)": (
        "채무자가 채무의 내용에 좇은 이행을 하지 아니한 때에는 채권자는 손해배상을 청구할 수 있다. "
        "그러나 채무자의 고의나 과실없이 이행할 수 없게 된 때에는 그러하지 아니하다."
    ),
    "제393조 (손해배상의 범위)": (
        "**①** 채무불이행으로 인한 손해배상은 통상의 손해를 그 한도로 한다.\n\n"
        "**②** 특별한 사정으로 인한 손해는 채무자가 그 사정을 알았거나 알 수 있었을 때에 한하여 배상의 책임이 있다."
    ),
    "제396조 (과실상계)": (
        "채무불이행에 관하여 채권자에게 과실이 있는 때에는 법원은 손해배상의 책임 및 그 금액을 정함에 "
        "이를 참작하여야 한다."
    ),
    "제551조 (해지, 해제와 손해배상)": "계약의 해지 또는 해제는 손해배상의 청구에 영향을 미치지 아니한다.",
    "제651조 (임대차존속기간)": (
        "**①** 석조, 석회조, 연와조 또는 이와 유사한 견고한 건물 기타 공작물의 소유를 목적으로 하는 토지임대차나 "
        "식목, 채염을 목적으로 하는 토지임대차의 경우를 제한 외에는 임대차의 존속기간은 20년을 넘지 못한다. "
        "당사자의 약정기간이 20년을 넘는 때에는 이를 20년으로 단축한다.\n\n"
        "**②** 전항의 기간은 이를 갱신할 수 있다. 그 기간은 갱신한 날로부터 10년을 넘지 못한다."
    ),
    "제766조 (손해배상청구권의 소멸시효)": (
        "**①** 불법행위로 인한 손해배상의 청구권은 피해자나 그 법정대리인이 그 손해 및 가해자를 안 날로부터 3년간 "
        "이를 행사하지 아니하면 시효로 인하여 소멸한다.\n\n"
        "**②** 불법행위를 한 날로부터 10년을 경과한 때에도 전항과 같다."
    ),
}
LIMITATION = "제766조 (손해배상청구권의 소멸시효)"
CIVIL_CODE_ACTS = [
    (471, "1958-02-22", "1960-01-01", CIVIL_CODE_1958, "제28조 (시행일) 본법은 단기 4293년 1월 1일부터 시행한다."),
    (10429, "2011-03-07", "2013-07-01", {"제4조 (성년)": "사람은 19세로 성년에 이르게 된다."}, ""),
    (13710, "2016-01-06", "2016-01-06", {"제651조": "삭제 <2016.1.6>"}, ""),
    (
        17503,
        "2020-10-20",
        "2020-10-20",
        {
            LIMITATION: CIVIL_CODE_1958[LIMITATION]
            + "\n\n**③** 미성년자가 성폭력, 성추행, 성희롱, 그 밖의 성적(性的) 침해를 당한 경우에 이로 인한 "
            "손해배상청구권의 소멸시효는 그가 성년이 될 때까지는 진행되지 아니한다. <신설 2020.10.20>"
        },
        "제1조(시행일) 이 법은 공포한 날부터 시행한다.\n"
        "제2조(성적 침해를 당한 미성년자의 손해배상청구권의 소멸시효에 관한 적용례) 제766조제3항의 개정규정은 "
        "이 법 시행 전에 행하여진 성적 침해로 발생하여 이 법 시행 당시 소멸시효가 완성되지 아니한 "
        "손해배상청구권에도 적용한다.",
    ),
    (21454, "2026-03-17", "2026-03-17", {}, ""),
]
DECISION = """---
사건번호: 2009다24842
사건명: 손해배상(기)
법원명: 대법원
출처: https://www.law.go.kr/LSW/precInfoP.do?precSeq=138146
선고일자: 2009-07-09
---

## 판결요지

민법 제393조 제1항의 통상손해는 특별한 사정이 없는 한 그 종류의 채무불이행이 있으면 사회일반의 거래관념 또는 \
경험칙에 비추어 통상 발생하는 것으로 생각되는 범위의 손해를 말하고, 제2항의 특별한 사정으로 인한 손해는 \
당사자들의 개별적, 구체적 사정에 따른 손해를 말한다.
"""
INDEX = """법원명\t선고일자\t사건번호\t사건명\t참조판례
대법원\t2008-12-24\t2006다25745\t손해배상(기)등
대법원\t2003-11-14\t2000므1257(본소), 1264(반소)\t손해배상(사실혼파기)·손해배상(사실혼파기)
서울행정법원\t\t2012구단21928\t요양불승인처분취소
대법원\t1984-06-26\t84도748\t국가보안법위반ㆍ구국가보안법위반ㆍ반공법위반
대법원\t2004-12-16\t2002도537\t\t대법원 1984. 6. 26. 선고 84도748 판결(공1984, 1378)(변경)
"""


def statute_files(name, acts, law_id="000001"):
    """legalize-kr's files by name. An act is (number, promulgated, effective, the articles it changes, its 부칙)."""
    files, articles, addenda = {}, {}, []
    for number, promulgated, effective, changes, addendum in acts:
        articles |= {
            heading.split()[0]: f"##### {heading}\n\n{text}\n\n" if text else "" for heading, text in changes.items()
        }
        addenda.append(f"부칙 <제{number}호,{promulgated.replace('-', '.')}>\n\n{addendum}\n\n")
        files[f"{name}/{law_id}@{promulgated}.md"] = (
            f"---\n제목: {name}\n법령ID: '{law_id}'\n법령구분: 법률\n공포일자: {promulgated}\n공포번호: '{number:05}'\n"
            f"시행일자: {effective}\n---\n\n# {name}\n\n{''.join(articles.values())}## 부칙\n\n{''.join(addenda)}"
        )
    return files


def small_sources():
    return statute_files("민법", CIVIL_CODE_ACTS, "001706") | {"2009다24842.md": DECISION, "index.tsv": INDEX}


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def library_of(folder, files):
    """The path of a library of `files`, made in `folder`."""
    return _imported(write_files(folder / "sources", files), folder)


@cache
def small_library():
    """민법 제4, 387, 390, 393, 396, 551, 651 and 766조, 2009다24842 and `INDEX`. Copy it before changing it."""
    return library_of(_folder(), small_sources())


@cache
def real_library(shared):
    """All of ../shared/data/law, imported once for all tests. Copy it before changing it."""
    return _imported(shared / "data" / "law", _folder())


@cache
def whole_library(shared):
    """`real_library` with ../shared/data/more-law: rulings, rules, and laws that have ended or have no articles."""
    path = shutil.copy(real_library(shared), _folder())
    import_library(shared / "data" / "more-law", library=path)
    return Path(path)


def _imported(sources, folder):
    result = import_library(sources, library=folder / "library.sqlite")
    assert result.problems == ()
    return folder / "library.sqlite"


def _folder():
    folder = tempfile.mkdtemp(prefix="library-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)
