from itertools import pairwise

from resources.planning.watching import LONGEST_WAIT_SECONDS, PendingWork, SensorCursor, decide


def launches(work_at, seconds):
    cursor, times = SensorCursor(), []
    for now in range(0, seconds, 5):
        cursor, reason = decide(work_at(now), cursor, now)
        if reason is None:
            times.append(now)
    return times


def test_what_a_run_leaves_undone_is_tried_ever_later_but_never_given_up():
    new, left = PendingWork("new", changed_files=1, settings="s"), PendingWork("left", settings="s")
    times = launches(lambda now: left if now else new, 24 * 3600)
    gaps = [later - earlier - 5 for earlier, later in pairwise(times)]
    assert gaps[:4] == [30, 60, 120, 240]
    assert gaps[-2:] == [LONGEST_WAIT_SECONDS] * 2


def test_a_run_that_dies_before_it_reads_is_also_tried_ever_later():
    assert launches(lambda _: PendingWork("new", changed_files=1, settings="s"), 120) == [
        0,
        35,
        100,
    ]


def test_neither_a_new_file_nor_a_new_setting_waits_for_a_retry():
    left = PendingWork("left", settings="s")
    for news in (
        PendingWork("file", changed_files=1, settings="s"),
        PendingWork("other", settings="t"),
    ):
        assert launches(lambda now, news=news: news if now >= 50 else left, 55) == [0, 35, 50]


def test_files_that_keep_landing_share_runs_and_hold_none_up_for_long():
    times = launches(
        lambda now: PendingWork(f"{now}", changed_files=9, arriving=9, settings="s"), 30
    )
    assert times == [10, 25]
    assert launches(lambda _: PendingWork(arriving=1), 30) == []
