"""Short ways to put questions to a pool."""

import asyncio

from evaluator.engines.answers import flag_type
from evaluator.engines.journal import Journal
from evaluator.engines.judge import Question
from evaluator.engines.protocol import Role

YES = {"evidence": [2], "flag": 1}
OPINION = "[1] 채무자는 늦게 인도하였다.\n[2] 민법 제390조가 적용된다.\n[12] 손해는 100만 원이다."


def question(key="q", prefix=OPINION, text=None, answer=None, language="ko", **options):
    return Question(
        key, prefix, text or f"{key}: 근거 조문을 밝혔습니까?", answer or flag_type([1, 2, 12]), language, **options
    )


def use(pool, work, journal=None, role=Role.GRADER_A):
    """The result of `await work(judge)`, with the pool open around it."""

    async def run():
        async with pool:
            await pool.prepare()
            return await work(pool.judge(role, journal or Journal()))

    return asyncio.run(run())


def ask_all(pool, questions, journal=None):
    return use(pool, lambda judge: asyncio.gather(*map(judge.ask, questions)), journal)


def ask(pool, asked=None, journal=None):
    return ask_all(pool, [asked or question()], journal)[0]


def provenance_of(pool):
    return use(pool, lambda judge: pool.provenance())
