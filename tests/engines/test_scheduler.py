import asyncio

from hypothesis import given
from hypothesis import strategies as st

from evaluator.engines.protocol import Request, Role
from evaluator.engines.scheduler import RequestScheduler


def schedule(scheduler, jobs, cancelled=()):
    """For each (model, prefix, suffix) in the order of its start, the jobs that were running then."""
    running, starts = [], []

    async def work(job):
        async with scheduler.take(job[0], Request(Role.IRAC, "", *job[1:], None, 1)):
            starts.append((job, list(running)))
            running.append(job)
            try:
                for _ in range(3):
                    await asyncio.sleep(0)
            finally:
                running.remove(job)

    async def run():
        tasks = [asyncio.create_task(work(job)) for job in jobs]
        for index in cancelled:
            await asyncio.sleep(0)
            tasks[index % len(tasks)].cancel()
        await asyncio.wait_for(asyncio.gather(*tasks, return_exceptions=True), 10)

    asyncio.run(run())
    return starts


JOBS = st.lists(
    st.tuples(st.sampled_from("MN"), st.sampled_from("pqr"), st.sampled_from("123")), min_size=1, max_size=30
)


@given(JOBS, st.integers(1, 5))
def test_the_limit_holds_each_model_loads_once_and_a_new_prefix_goes_alone(jobs, limit):
    starts = schedule(RequestScheduler(limit), jobs)
    assert sorted(job for job, _ in starts) == sorted(jobs)
    assert all(len(others) < limit and all(other[0] == job[0] for other in others) for job, others in starts)
    models = [job[0] for job, _ in starts]
    assert models == sorted(models, key=models.index)
    for lane in {job[:2] for job in jobs}:
        first_two = [others for job, others in starts if job[:2] == lane][:2]
        assert not any(other[:2] == lane for others in first_two for other in others)


def test_other_opinions_fill_the_server_while_a_prefix_is_computed():
    starts = schedule(RequestScheduler(4), [("M", prefix, str(n)) for prefix in "pq" for n in range(8)])
    assert [job[1] for job, _ in starts[:2]] == ["p", "q"]
    assert max(len(others) for _, others in starts) == 3


def test_an_engine_with_one_prefix_gets_each_in_one_stretch_with_like_text_together():
    jobs = [("M", prefix, f"{question}{role}") for role in "AB" for prefix in "pq" for question in "12"]
    assert [job for job, _ in schedule(RequestScheduler(2, one_prefix=True), jobs)] == sorted(jobs)


@given(JOBS, st.lists(st.integers(0, 30), max_size=10), st.booleans())
def test_cancelled_requests_hold_nobody_up(jobs, cancelled, one_prefix):
    scheduler = RequestScheduler(2, one_prefix=one_prefix)
    assert len(schedule(scheduler, jobs, cancelled)) >= len(jobs) - len(cancelled)
    assert len(schedule(scheduler, jobs)) == len(jobs)
