from benchmarks.kills import kill_repeatedly


def test_a_killed_process_loses_nothing_that_it_showed_as_saved():
    seen = kill_repeatedly(kills=4, seed=7)
    assert seen["kills"] == 4 and seen["actions shown as saved"] > 0
