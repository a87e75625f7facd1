from datetime import date, timedelta
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluator.law.article_text import parse_article
from evaluator.law.library.commencement import Schedule, Window
from evaluator.law.library.timeline import VersionStep, wordings
from evaluator.law.model import Amendment, Article
from evaluator.law.source import open_library
from tests.support.library import library_of, statute_files

ARTICLE = "제1조 (기간)"
ENACTED = (1, "2000-01-01", "2000-01-01", {ARTICLE: "**①** 1개월이다.\n\n**②** 서면으로 한다."}, "")
day = date.fromisoformat


@pytest.fixture
def build(tmp_path):
    return lambda *acts, files=None: open_library(library_of(tmp_path, files or statute_files("시험법", acts)))


def history(library, number="1"):
    return [(str(w.since), w.sure, w.body.full_text) for w in library.article("시험법", number).wordings]


def test_a_later_act_that_starts_first_does_not_bring_the_earlier_one_in(build):
    library = build(
        ENACTED,
        (2, "2020-06-09", "2020-12-10", {ARTICLE: "**①** 2개월이다.\n\n**②** 서면으로 한다."}, ""),
        (3, "2020-07-31", "2020-07-31", {ARTICLE: "**①** 2개월이다.\n\n**②** 공정증서에 의한다."}, ""),
    )
    assert history(library)[1:] == [
        ("2020-07-31", True, "① 1개월이다.\n② 공정증서에 의한다."),
        ("2020-12-10", True, "① 2개월이다.\n② 공정증서에 의한다."),
    ]


def test_two_acts_that_cross_in_one_provision_leave_only_it_in_doubt(build):
    article = build(
        ENACTED,
        (2, "2020-06-09", "2020-12-10", {ARTICLE: "**①** 2개월이다.\n\n**②** 서면으로 한다."}, ""),
        (3, "2020-07-31", "2020-07-31", {ARTICLE: "**①** 2개월 이내이다.\n\n**②** 서면으로 한다."}, ""),
    ).article("시험법", "1")
    assert [wording.sure for wording in article.possible(day("2020-08-15"))] == [True, False, True]
    assert not article.sure_on(day("2020-08-15"), "1")
    assert article.sure_on(day("2020-08-15"), "2")
    assert article.sure_on(day("2020-12-10"), "1")


def test_an_amendment_to_an_article_not_yet_in_force_waits_for_it(build):
    library = build(
        ENACTED,
        (2, "2020-01-01", "2022-01-01", {"제2조 (신고)": "통계청장에게 신고한다."}, ""),
        (3, "2021-01-01", "2021-01-01", {"제2조 (신고)": "국가데이터처장에게 신고한다."}, ""),
    )
    assert history(library, "2") == [("2022-01-01", True, "국가데이터처장에게 신고한다.")]


def test_a_paragraph_added_early_joins_an_undivided_article(build):
    addendum = "이 법은 2011년 1월 1일부터 시행한다. 다만, 제1조제2항의 개정규정은 공포한 날부터 시행한다."
    library = build(
        (1, "2000-01-01", "2000-01-01", {ARTICLE: "1개월이다."}, ""),
        (2, "2010-01-01", "2011-01-01", {ARTICLE: "**①** 2개월이다.\n\n**②** 서면으로 한다."}, addendum),
    )
    assert history(library)[1] == ("2010-01-01", True, "① 1개월이다.\n② 서면으로 한다.")


def test_spacing_is_no_amendment_and_the_newest_is_shown(build):
    library = build(
        (1, "2000-01-01", "2000-01-01", {ARTICLE: "때에는채권자는 청구한다."}, ""),
        (2, "2010-01-01", "2010-01-01", {ARTICLE: "때에는 채권자는 청구한다."}, ""),
    )
    assert history(library) == [("2000-01-01", True, "때에는 채권자는 청구한다.")]


@pytest.mark.parametrize(
    ("after", "reprint"),
    [
        ("연월일과 3년 이상", True),
        ("연월일과 3년 이상 <개정 2010.1.1>", False),
        ("년월일과 5년 이상", False),
        ("년월일과 3년 이하", False),
    ],
)
def test_a_letter_changed_with_no_note_is_a_reprint(build, after, reprint):
    acts = [(1, "2000-01-01", "2000-01-01", {ARTICLE: "년월일과 3년 이상"}, "")]
    article = build(*acts, (2, "2010-01-01", "2010-01-01", {ARTICLE: after}, "")).article("시험법", "1")
    assert len(article.printings(day("2005-01-01"))) == (2 if reprint else 1)


def test_what_changed_across_a_missing_version_is_in_doubt_and_the_rest_is_not(build):
    files = statute_files(
        "시험법",
        [
            (1, "2000-01-01", "2000-01-01", {ARTICLE: "1개월이다.", "제2조 (방식)": "서면으로 한다."}, ""),
            (2, "2005-01-01", "2005-07-02", {ARTICLE: "2개월이다."}, "이 법은 공포 후 6개월이 경과한 날부터 시행한다."),
            (3, "2010-01-01", "2010-01-01", {}, ""),
        ],
    )
    library = build(files={name: text for name, text in files.items() if "2005" not in name})
    assert [stage[:2] for stage in history(library)] == [
        ("2000-01-01", True),
        ("2005-07-02", False),
        ("2010-01-01", True),
    ]
    assert history(library, "2") == [("2000-01-01", True, "서면으로 한다.")]
    assert not library.law("시험법").complete
    assert library.law("시험법").amendment("00002").effective == day("2005-07-02")


def test_a_law_repealed_and_enacted_anew_is_one_law_with_two_periods(build):
    repeal = (2, "2003-01-01", "2003-01-01", {ARTICLE: "", "제0조": "시험법은 이를 폐지한다."}, "")
    again = (3, "2007-01-01", "2007-07-01", {ARTICLE: "3개월이다."}, "")
    library = build(files=statute_files("시험법", [ENACTED, repeal], "2") | statute_files("시험법", [again], "1"))
    law, article = library.law("시험법"), library.article("시험법", "1")
    days = [day(text) for text in ("1999-12-31", "2002-12-31", "2003-01-01", "2007-06-30", "2007-07-01")]
    assert [law.repealed_on(each) for each in days] == [False, False, True, True, False]
    assert [article.on(each) is not None for each in days] == [False, True, False, False, True]


def test_a_renamed_law_answers_to_both_names(build):
    acts = [ENACTED, (2, "2010-01-01", "2010-01-01", {}, "")]
    old, new = statute_files("옛시험법", acts[:1]), list(statute_files("새 시험ㆍ검정법", acts).items())[1:]
    library = build(files=old | dict(new))
    assert library.law("옛 시험법") == library.law("새시험·검정법")
    assert library.law("옛시험법").former_names == ("옛시험법",)
    assert library.law_names("「옛 시험\n법」 제1조") == ("옛시험법",)


@given(st.lists(st.tuples(st.integers(0, 1), st.integers(0, 40)), max_size=6))
def test_a_sure_wording_holds_exactly_the_changes_that_have_started(amendments):
    """Each act adds its number to one of two paragraphs, and starts some days after it is promulgated."""
    start = day("2000-01-01")
    paragraphs, steps, texts, starts = [["항"], ["항"]], [], [], {}
    for number, (changed, delay) in enumerate([(None, 0), *amendments]):
        promulgated = start + timedelta(days=10 * number)
        starts[str(number)] = effective = promulgated + timedelta(days=delay)
        if changed is not None:
            paragraphs[changed].append(str(number))
        act = Amendment(number=str(number), promulgated=promulgated)
        steps.append(VersionStep(act, Schedule(Window(effective, effective)), "", anew=number == 0))
        texts.append(
            parse_article("1", None, [f"{sign} {'/'.join(p)}" for sign, p in zip("①②", paragraphs, strict=True)])
        )
    article = Article(law="시험법", number="1", wordings=wordings("1", steps, texts))

    assert all(earlier.until + timedelta(days=1) == later.since for earlier, later in pairwise(article.wordings))
    assert article.wordings[-1].sure
    for today in (start + timedelta(days=n) for n in range(110)):
        for number, words in enumerate(paragraphs, start=1):
            if article.sure_on(today, str(number)):
                started = [word for word in words if starts.get(word, start) <= today]
                assert article.provision_on(today, str(number)).text == "/".join(started)
